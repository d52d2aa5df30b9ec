#pragma once

#include <cstdint>

// The largest numbers on the wire, which leave the arithmetic of either end room. A request keeps to them too, since a
// queued action is sent on to its team.
namespace fray::protocol::detail {

inline constexpr int largest_int = 2'000'000'000;
inline constexpr std::int64_t largest_long = std::int64_t{1} << 53;
inline constexpr int largest_coordinate = 1 << 20;

}  // namespace fray::protocol::detail
