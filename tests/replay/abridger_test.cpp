#include "fray/replay/abridger.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "fray/replay/difference.hpp"
#include "fray/replay/format.hpp"

namespace fray::replay {
namespace {

using nlohmann::json;

constexpr const char* last_event = R"({"event":"finished","winner":"a}","reason":"last_team"})";

// Its `finished` event is neither the first nor the last.
std::string long_line(const std::string& event = R"({"event":"died","id":7},)") {
  std::string events;
  for (int count = 0; count < 4000; ++count) events += event;
  return R"({"step":1,"tick":1,"input":{"type":"start"},"events":[)" + events + last_event + ',' + events +
         R"({"event":"tick"}],"digest":"00000000000000ff"})";
}

TEST(Abridger, GivesTheSameLineAndTheWholeLinesChecksumHoweverItIsCut) {
  const std::string line = long_line();
  Checksum whole(5);
  whole.add(line);
  for (const std::size_t piece : {1, 19, 1024, 70'000}) {
    Abridger abridger(line.substr(0, 60), 5);
    for (std::size_t at = 60; at < line.size(); at += piece) abridger.add(std::string_view(line).substr(at, piece));
    const Abridger::Result result = std::move(abridger).finish();
    EXPECT_EQ(result.checksum, whole.value()) << piece;
    EXPECT_EQ(result.line, abridged(line)) << piece;
  }
  const json events = json::parse(abridged(line)).at("events");
  EXPECT_EQ(events.at(0).at("bytes"), json::parse(line).at("events").dump().size() - 2);
  EXPECT_EQ(events.at(1), json::parse(last_event));
}

TEST(Abridger, ALineAgreesOnlyWithItsOwnEventsOrWithAddedFields) {
  const std::string recorded = abridged(long_line());
  EXPECT_FALSE(first_difference(recorded, long_line(), {}));
  EXPECT_FALSE(first_difference(recorded, long_line(R"({"event":"died","id":7,"new":1},)"), {}));
  EXPECT_TRUE(first_difference(recorded, long_line(R"({"event":"died","id":8},)"), {}));
  EXPECT_TRUE(first_difference(recorded, long_line(R"({"event":"died"},)"), {}));
}

}  // namespace
}  // namespace fray::replay
