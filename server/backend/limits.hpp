#pragma once

#include <chrono>
#include <cstddef>

// Each is listed in docs/limits.md.
namespace fray::backend::limits {

inline constexpr std::size_t keys_of_a_match = 1000;
inline constexpr int results_page = 100;
inline constexpr std::chrono::seconds longest_wait{25};

}  // namespace fray::backend::limits
