#include "fray/support/dates.hpp"

#include <gmock/gmock.h>

namespace fray {
namespace {

// On 2025-03-01, at noon.
std::string read_as(std::string_view text, DayMeans day_means = DayMeans::its_start) {
  const std::optional<Date> date = parse_date(text, date_at(1'740'830'400'000), day_means);
  return date ? format_date(*date) : "refused";
}

TEST(Dates, AreReadWithOrWithoutTheirLaterParts) {
  EXPECT_EQ(read_as("2024-02-29"), "2024-02-29T00:00:00.000Z");
  EXPECT_EQ(read_as("2024-02-29", DayMeans::its_end), "2024-02-29T23:59:59.999Z");
  EXPECT_EQ(read_as("2025-03-01 21:05"), "2025-03-01T21:05:00.000Z");
  EXPECT_EQ(read_as("2025-03-01T21:05:09.1234567Z"), "2025-03-01T21:05:09.123Z");
  EXPECT_EQ(read_as("2025-03-01T05:00+09:00"), "2025-02-28T20:00:00.000Z");
  EXPECT_EQ(read_as("2025-03-01T05:00:00-0330"), "2025-03-01T08:30:00.000Z");
}

TEST(Dates, MayBeAWhileAgo) {
  EXPECT_EQ(read_as("90s"), "2025-03-01T11:58:30.000Z");
  EXPECT_EQ(read_as("2d"), "2025-02-27T12:00:00.000Z");
}

TEST(Dates, ThatDoNotExistAreRefused) {
  for (const char* text : {"", "12", "h", "2025-02-29", "2025-13-01", "2025-03-01T24:00", "2025-03-01T12", "01/03/2025",
                           "2025-03-01T12:00Zx", "99999999999d"}) {
    EXPECT_EQ(read_as(text), "refused") << text;
  }
}

}  // namespace
}  // namespace fray
