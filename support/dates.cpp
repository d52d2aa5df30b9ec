#include "fray/support/dates.hpp"

#include <fmt/core.h>

namespace fray {
namespace {

namespace chrono = std::chrono;

std::string without_zone(chrono::sys_seconds date) {
  const auto midnight = chrono::floor<chrono::days>(date);
  const chrono::year_month_day day(midnight);
  const chrono::hh_mm_ss time(date - midnight);
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}", static_cast<int>(day.year()),
                     static_cast<unsigned>(day.month()), static_cast<unsigned>(day.day()), time.hours().count(),
                     time.minutes().count(), time.seconds().count());
}

// Once a part is missing or out of range, it never `is_done`.
class DateScanner {
 public:
  explicit DateScanner(std::string_view text) : rest_(text) {}

  bool is_done() const { return is_sound_ && rest_.empty(); }
  std::size_t digits_ahead() const { return std::min(rest_.size(), rest_.find_first_not_of("0123456789")); }

  bool skip(std::string_view any_of) {
    if (rest_.empty() || any_of.find(rest_.front()) == std::string_view::npos) return false;
    rest_.remove_prefix(1);
    return true;
  }

  void expect(std::string_view any_of) { is_sound_ = skip(any_of) && is_sound_; }

  int number(std::size_t digits, int most) {
    is_sound_ = is_sound_ && digits > 0 && digits <= 9 && digits_ahead() >= digits;
    if (!is_sound_) return 0;
    int value = 0;
    for (const char digit : rest_.substr(0, digits)) value = (10 * value) + (digit - '0');
    rest_.remove_prefix(digits);
    is_sound_ = value <= most;
    return value;
  }

  chrono::minutes hours_and_minutes() {
    const chrono::hours hours(number(2, 23));
    skip(":");
    return hours + chrono::minutes(number(2, 59));
  }

  chrono::milliseconds fraction() {
    int millis = 0;
    for (int worth = 100; is_sound_ && digits_ahead() > 0; worth /= 10) millis += worth * number(1, 9);
    return chrono::milliseconds(millis);
  }

 private:
  std::string_view rest_;
  bool is_sound_ = true;
};

std::optional<chrono::seconds> parse_while(std::string_view text) {
  DateScanner in(text);
  chrono::seconds span(in.number(in.digits_ahead(), 999'999));
  in.skip(" ");
  if (in.skip("dD")) {
    span *= std::int64_t{24} * 3600;
  } else if (in.skip("hH")) {
    span *= 3600;
  } else if (in.skip("mM")) {
    span *= 60;
  } else {
    in.expect("sS");
  }
  return in.is_done() ? std::optional(span) : std::nullopt;
}

}  // namespace

std::string format_date(Date date) {
  const auto whole = chrono::floor<chrono::seconds>(date);
  return fmt::format("{}.{:03}Z", without_zone(whole), (date - whole).count());
}

std::string format_date(chrono::sys_seconds date) { return without_zone(date) + 'Z'; }

std::optional<Date> parse_date(std::string_view text, Date now, DayMeans day_means) {
  if (const auto span = parse_while(text)) return now - *span;
  DateScanner in(text);
  const chrono::year year(in.number(4, 9999));
  in.expect("-");
  const chrono::month month(in.number(2, 12));
  in.expect("-");
  const chrono::year_month_day day(year, month, chrono::day(in.number(2, 31)));
  if (!day.ok()) return {};
  Date date = chrono::sys_days(day);
  if (in.is_done()) return day_means == DayMeans::its_start ? date : date + chrono::days(1) - chrono::milliseconds(1);
  in.expect("Tt ");
  date += in.hours_and_minutes();
  if (in.skip(":")) date += chrono::seconds(in.number(2, 60));
  if (in.skip(".,")) date += in.fraction();
  // A plus that was not escaped in a URL arrives as a space.
  if (in.skip("+ ")) {
    date -= in.hours_and_minutes();
  } else if (in.skip("-")) {
    date += in.hours_and_minutes();
  } else {
    in.skip("Zz");
  }
  return in.is_done() ? std::optional(date) : std::nullopt;
}

}  // namespace fray
