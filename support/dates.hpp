#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace fray {

// A time by the calendar. Unlike a steady clock's, it means the same after a restart.
using Date = std::chrono::sys_time<std::chrono::milliseconds>;

// Milliseconds since 1970.
constexpr std::int64_t millis_of(Date date) { return date.time_since_epoch().count(); }
constexpr Date date_at(std::int64_t millis) { return Date(std::chrono::milliseconds(millis)); }

// RFC 3339, in UTC.
std::string format_date(Date date);
std::string format_date(std::chrono::sys_seconds date);

enum class DayMeans : std::uint8_t { its_start, its_end };

// RFC 3339, of which the offset, the seconds or the whole time may be left out; or a while before `now`, as in "12h".
std::optional<Date> parse_date(std::string_view text, Date now, DayMeans day_means);

}  // namespace fray
