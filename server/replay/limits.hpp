#pragma once

#include <cstddef>
#include <cstdint>

// Each is listed in docs/limits.md.
namespace fray::replay::limits {

inline constexpr std::size_t line_bytes = std::size_t{64} << 20;
inline constexpr int nesting = 64;

inline constexpr std::int64_t timeline_steps = 1'000'000;
inline constexpr std::size_t keyframe_bytes = std::size_t{128} << 20;

// How far bots play on beyond the inputs of a recording that is being updated.
inline constexpr std::int64_t added_steps = 20'000;

inline constexpr std::size_t script_bytes = std::size_t{1} << 20;
// Of each list in a scripted test, and of `times`, `ticks` and `bots`.
inline constexpr int script_count = 100'000;

// Of `fray replay cut`: the steps that it plays, and how far before them it looks for the start of a turn.
inline constexpr std::int64_t steps_of_a_cut = 1000;
inline constexpr std::int64_t steps_before_a_cut = 600;
inline constexpr int starts_of_a_cut = 16;
inline constexpr int trials_of_a_cut = 200;
inline constexpr std::size_t events_in_a_cut_step = 8;

}  // namespace fray::replay::limits
