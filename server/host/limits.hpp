#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

// Each is listed in docs/limits.md.
namespace fray::host::limits {

inline constexpr std::size_t jwt_bytes = 8192;
inline constexpr std::chrono::seconds jwt_clock_skew{60};
inline constexpr std::chrono::seconds heartbeat{10};
inline constexpr int wrong_passwords_per_minute = 30;
inline constexpr int matches_per_address_per_minute = 600;
inline constexpr int matches_in_memory = 100'000;
inline constexpr std::size_t name_bytes = 128;
inline constexpr std::size_t seed_bytes = 1024;
inline constexpr int requests_per_second = 300;
inline constexpr std::int64_t steps_between_checkpoints = 500;
inline constexpr std::chrono::seconds idle_match_stay{60};

}  // namespace fray::host::limits
