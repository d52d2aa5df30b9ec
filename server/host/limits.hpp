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
inline constexpr int matches_in_memory_per_address = 4096;
inline constexpr std::size_t name_bytes = 128;
inline constexpr std::size_t seed_bytes = 1024;
inline constexpr int requests_per_second = 300;
inline constexpr std::int64_t steps_between_checkpoints = 500;
inline constexpr std::chrono::seconds idle_match_stay{60};
inline constexpr std::chrono::seconds retry_pause{1};

inline constexpr int page = 100;
inline constexpr std::size_t chat_bytes = 1024;
inline constexpr int chats_per_second = 5;
inline constexpr std::chrono::seconds spectator_count_delay{1};
inline constexpr std::size_t tileset_part_bytes = std::size_t{48} << 10;
inline constexpr std::size_t recording_bytes = std::size_t{64} << 20;
inline constexpr std::size_t recording_part_bytes = std::size_t{256} << 10;

inline constexpr std::size_t watched_bytes = std::size_t{1} << 30;
inline constexpr int steps_watched_at_once = 1000;
inline constexpr std::int64_t forked_steps_per_match = 5000;

inline constexpr int shortest_turn_ms = 50;
// Two weeks.
inline constexpr int longest_timer_ms = 14 * 24 * 3600 * 1000;
inline constexpr int turn_limit = 1'000'000'000;
inline constexpr std::chrono::milliseconds longest_catch_up{250};
inline constexpr std::chrono::milliseconds bots_pause{100};
inline constexpr int unwatched_bot_commands = 1000;
inline constexpr int unwatched_bot_commands_for_a_backend = 100'000;
inline constexpr std::chrono::milliseconds slice{2};
inline constexpr int steps_in_a_slice = 64;

}  // namespace fray::host::limits
