#pragma once

#include <chrono>
#include <cstdint>

// Each is listed in docs/limits.md.
namespace fray::store::limits {

// How long PostgreSQL may leave a call unanswered: one of a server, and one that no player waits for.
inline constexpr std::chrono::seconds database_silence{3};
inline constexpr std::chrono::seconds database_silence_offline{60};
// After it has failed to answer, calls fail at once for this long, so that a queue of them does not wait in turn.
inline constexpr std::chrono::milliseconds database_rest{200};

}  // namespace fray::store::limits
