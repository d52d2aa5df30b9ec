#pragma once

// Each is listed in docs/limits.md.
namespace fray::simulate::limits {

inline constexpr int matches = 10'000'000;
inline constexpr int threads = 256;
inline constexpr int default_steps = 20'000;
inline constexpr int swept_values = 100;
inline constexpr int varied_numbers = 24;
inline constexpr int varied_values = 1000;
// The pairings, teams and classes that one tuning's targets involve.
inline constexpr int contests = 64;
inline constexpr int budget = 1'000'000;
// Of the page.
inline constexpr int drawn_maps = 12;
inline constexpr int drawn_sources = 40;

}  // namespace fray::simulate::limits
