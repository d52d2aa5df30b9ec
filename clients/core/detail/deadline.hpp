#pragma once

#include <algorithm>
#include <chrono>

namespace fray::client::detail {

// `milliseconds::max()`, the natural "for ever", would overflow the clock.
inline std::chrono::steady_clock::time_point deadline_after(std::chrono::milliseconds wait) {
  return std::chrono::steady_clock::now() + std::clamp<std::chrono::milliseconds>(wait, {}, std::chrono::years(10));
}

}  // namespace fray::client::detail
