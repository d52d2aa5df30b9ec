#pragma once

#include <chrono>
#include <cstddef>

namespace fray::script::limits {

// Each is listed in docs/limits.md. Work is counted in Lua instructions.
inline constexpr int work_per_call = 1000;
inline constexpr int work_per_request = 200;
inline constexpr int work_per_entity = 10;
inline constexpr int work_per_print = 50;
inline constexpr int work_per_conversion = 20;
inline constexpr std::size_t bytes_per_work = 16;

inline constexpr std::size_t string_bytes = 2048;
inline constexpr std::size_t name_characters = 64;
inline constexpr std::size_t refusal_characters = 200;
inline constexpr std::size_t printed_bytes = 256;
inline constexpr int call_depth = 200;
inline constexpr int values_at_once = 250;
inline constexpr int requests = 256;
inline constexpr int event_fields = 16;
inline constexpr int chain = 200;
// For rules that have no other limit on a chain. A much longer one overflows the stack.
inline constexpr int chain_on_any_stack = 50'000;

// A file that takes more than an arena is loaded again for every call.
inline constexpr std::size_t arena_bytes = std::size_t{1} << 20;
inline constexpr std::size_t prepared_bytes = std::size_t{8} << 20;

// Backstops, far beyond what the budget lets an ordinary script reach.
inline constexpr std::size_t memory_bytes = std::size_t{128} << 20;
inline constexpr std::chrono::seconds cpu_time{2};
inline constexpr std::chrono::milliseconds compile_time{2000};

}  // namespace fray::script::limits
