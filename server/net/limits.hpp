#pragma once

#include <chrono>
#include <cstddef>

#include "fray/protocol/framing.hpp"

// Each is listed in docs/limits.md.
namespace fray::net::limits {

inline constexpr int connections = 50'000;
inline constexpr int connections_per_address = 1024;
inline constexpr int http_connections = 4096;
// Beyond this many at once, a connection that is over a quota is closed without a word.
inline constexpr int polite_refusals = 64;
inline constexpr int outbox_kib = 8192;
inline constexpr std::size_t http_header_bytes = std::size_t{16} << 10;
inline constexpr std::size_t http_body_bytes = std::size_t{1} << 20;
inline constexpr std::size_t page_files = 4096;
inline constexpr std::size_t page_bytes = std::size_t{64} << 20;
inline constexpr std::size_t shortest_compressed_message_bytes = 1024;
// Past this, a message is no longer skipped as too long, and its WebSocket closes.
inline constexpr std::size_t inflated_message_bytes = 2 * protocol::longest_request_bytes;
inline constexpr std::size_t shortest_token_bytes = 16;

inline constexpr std::chrono::seconds hello_time{30};
inline constexpr std::chrono::seconds drain_time{10};
inline constexpr std::chrono::minutes kick_bar{10};
inline constexpr std::chrono::minutes longest_kick_bar = std::chrono::days(365);
// For a connection that is over a quota to show whether it must be told so in HTTP.
inline constexpr std::chrono::milliseconds refusal_wait{200};
// For a last message to be read.
inline constexpr std::chrono::milliseconds bye_time{500};
inline constexpr std::chrono::seconds keepalive_idle{60};
inline constexpr std::chrono::seconds keepalive_interval{10};
inline constexpr std::chrono::seconds unacknowledged_time{90};

}  // namespace fray::net::limits
