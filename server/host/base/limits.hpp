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
inline constexpr int open_requests_per_address = 8;
inline constexpr int chats_per_address_per_second = 50;
inline constexpr std::int64_t memory_mib_per_address = 512;
inline constexpr std::int64_t stored_mib_per_address_per_day = 512;
// An address may use one part in this many of the memory, and of the store, that the others have left.
inline constexpr int address_divisor = 4;
// However little is left, an address may use this much.
inline constexpr std::int64_t memory_of_any_address = std::int64_t{256} << 10;
inline constexpr std::int64_t stored_bytes_of_any_address = std::int64_t{64} << 10;
// The last part in this many of a budget is kept for what is under way.
inline constexpr int reserve_divisor = 8;
inline constexpr std::int64_t largest_store_reserve_bytes = std::int64_t{1} << 30;
inline constexpr std::size_t small_match_bytes = std::size_t{128} << 10;
inline constexpr int cpu_percent_per_address = 25;
inline constexpr int load_half_life_seconds = 30;
inline constexpr double busy_part = 0.75;
inline constexpr double overloaded_part = 0.9;
inline constexpr std::size_t remembered_spectators = 1000;
inline constexpr std::chrono::minutes listing_renewal{5};
inline constexpr std::size_t steps_in_a_commit = 250;
inline constexpr std::size_t name_characters = 128;
inline constexpr std::size_t seed_bytes = 1024;
inline constexpr int requests_per_second = 300;
inline constexpr std::int64_t steps_between_checkpoints = 500;
inline constexpr std::chrono::seconds idle_match_stay{60};
inline constexpr std::chrono::seconds idle_match_stay_when_short{3};
inline constexpr std::chrono::seconds retry_pause{1};

inline constexpr int page = 100;
inline constexpr std::size_t chat_bytes = 1024;
inline constexpr int chats_per_second = 5;
// Of those to everyone, and of each team's.
inline constexpr int kept_chat_lines = 20;
inline constexpr std::size_t note_bytes = 1024;
inline constexpr int marks_of_a_seat = 20;
// Until the start a seat can change hands, and its holder must leave marks for the next.
inline constexpr int marks_before_the_start = 3;
inline constexpr int logged_joins_and_drops = 200;
inline constexpr std::size_t authors_of_a_match = 256;
inline constexpr std::size_t dated_steps_in_a_recording = 20'000;
inline constexpr std::chrono::days turns_kept{7};
inline constexpr std::chrono::seconds operator_ticket{60};
inline constexpr std::chrono::seconds spectator_count_delay{1};
inline constexpr std::size_t tileset_part_bytes = std::size_t{48} << 10;
inline constexpr std::size_t recording_bytes = std::size_t{64} << 20;
inline constexpr std::size_t recording_part_bytes = std::size_t{256} << 10;

// Keyframes of one match take one part in this many of its watcher's memory.
inline constexpr int keyframe_divisor = 16;
inline constexpr int steps_watched_at_once = 1000;
inline constexpr std::int64_t forked_steps_per_match = 5000;

inline constexpr int shortest_turn_ms = 50;
// Two weeks.
inline constexpr int longest_timer_ms = 14 * 24 * 3600 * 1000;
inline constexpr std::chrono::seconds beat{1};
// A longer gap between two beats is an outage.
inline constexpr std::chrono::seconds longest_gap{5};
// For players to come back in, after an outage.
inline constexpr std::chrono::seconds grace{2};
// A match is loaded this long before its deadline, and stays in memory if that is this near.
inline constexpr std::chrono::seconds wake_ahead{2};
inline constexpr std::chrono::seconds near_deadline{10};
inline constexpr std::chrono::seconds hurry_delay{20};
inline constexpr int turn_limit = 1'000'000'000;
inline constexpr std::chrono::milliseconds longest_catch_up{250};
inline constexpr std::chrono::milliseconds bots_pause{100};
inline constexpr int unwatched_bot_commands = 1000;
inline constexpr int unwatched_bot_commands_for_a_backend = 100'000;
inline constexpr int unwatched_steps_of_a_run = 16;
inline constexpr int unwatched_steps_of_a_run_for_a_backend = 100'000;
inline constexpr std::chrono::milliseconds longest_wait_for_a_run{500};
// So that a match that is behind catches up in steps of about a slice.
inline constexpr int actor_turns_in_an_advance = 2000;
inline constexpr std::chrono::milliseconds slice{2};
inline constexpr int steps_in_a_slice = 64;

// What a player's setup may add to its scenario, and give one actor.
namespace player_setup {
inline constexpr int separate_items = 64;
inline constexpr int entries = 256;
inline constexpr std::size_t bytes = 8192;
inline constexpr int entities = 128;
inline constexpr int actors = 32;
inline constexpr int seated_actors = 8;
inline constexpr std::size_t skills = 8;
inline constexpr std::int64_t turns_in_a_wait = 20;
}  // namespace player_setup

}  // namespace fray::host::limits
