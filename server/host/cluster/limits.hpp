#pragma once

#include <chrono>
#include <cstddef>

// Each is listed in docs/limits.md.
namespace fray::host::cluster::limits {

inline constexpr std::chrono::seconds lease{3};
// Between a node's renewals of its lease, and between the signs of life on a link.
inline constexpr std::chrono::milliseconds beat{250};
inline constexpr int silent_beats = 12;
// How much longer than a lease a request may look for its match's owner.
inline constexpr std::chrono::seconds search_margin{2};
inline constexpr int orphans_in_a_beat = 64;
inline constexpr std::size_t handshake_bytes = 256;
inline constexpr std::size_t frame_bytes = std::size_t{128} << 20;
inline constexpr std::size_t unsent_bytes = std::size_t{256} << 20;

}  // namespace fray::host::cluster::limits
