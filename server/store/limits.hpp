#pragma once

#include <chrono>
#include <cstdint>

// Each is listed in docs/limits.md.
namespace fray::store::limits {

// How long PostgreSQL may leave a call unanswered: one of a server, one that no player waits for, and an upgrade.
inline constexpr std::chrono::seconds database_silence{3};
inline constexpr std::chrono::seconds database_silence_offline{60};
inline constexpr std::chrono::seconds database_silence_upgrading{3600};
// After it has failed to answer, calls fail at once for this long, so that a queue of them does not wait in turn.
inline constexpr std::chrono::milliseconds database_rest{200};
// How long a write waits for another program's lock on an SQLite file. Until one gets through, the next wait briefly.
inline constexpr std::chrono::milliseconds outside_lock_wait{5000};
inline constexpr std::chrono::milliseconds brief_wait{20};

inline constexpr int searched_words_of_a_name = 4;

// The most that one call of `reclaim` deletes.
inline constexpr int steps_freed_at_once = 1000;
// Kept beside an SQLite store, and given up to remove matches from a full disk.
inline constexpr std::int64_t spare_bytes = std::int64_t{1} << 20;

}  // namespace fray::store::limits
