// Generated from protocol/wire.schema.json by ./dev generate. Do not edit.
// clang-format off
#pragma once

#include <string_view>

namespace fray::protocol {

namespace code {

// Why a request is refused. Later versions may add codes.
inline constexpr std::string_view bad_json = "bad_json";
inline constexpr std::string_view bad_request = "bad_request";
inline constexpr std::string_view unsupported_protocol = "unsupported_protocol";
inline constexpr std::string_view too_large = "too_large";
inline constexpr std::string_view rate_limited = "rate_limited";
inline constexpr std::string_view unauthorized = "unauthorized";
inline constexpr std::string_view kicked = "kicked";
inline constexpr std::string_view not_found = "not_found";
inline constexpr std::string_view match_full = "match_full";
inline constexpr std::string_view match_damaged = "match_damaged";
inline constexpr std::string_view wrong_status = "wrong_status";
inline constexpr std::string_view paused = "paused";
inline constexpr std::string_view bad_seq = "bad_seq";
inline constexpr std::string_view stale = "stale";
inline constexpr std::string_view not_your_turn = "not_your_turn";
inline constexpr std::string_view illegal_action = "illegal_action";
inline constexpr std::string_view cancel_refused = "cancel_refused";
inline constexpr std::string_view unavailable = "unavailable";

}  // namespace code

}  // namespace fray::protocol
