#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "fray/kit/paths.hpp"
#include "fray/replay/reader.hpp"
#include "fray/replay/recorder.hpp"
#include "fray/replay/verify.hpp"
#include "fray/support/text.hpp"
#include "recordings.hpp"

namespace fray::replay {
namespace {

using engine::Action;
using engine::Direction;
using testing::HasSubstr;
using Result = Report::Result;

PackPointer primer() { return content::load_pack(kit::source_path("server/packs/primer")); }

PackPointer primer_with(std::string_view old, std::string_view with) {
  return content::load_pack({{"pack.json", replaced(primer()->files.at("pack.json"), old, with)}}, "edited");
}

// Each action is tried for the seat whose turn it is.
std::string record(const std::string& scenario, const std::vector<Action>& actions) {
  Recorder recorder({primer(), scenario, "42"}, "MATCH");
  EXPECT_FALSE(recorder.apply(engine::Start{}));
  for (const Action& action : actions) {
    std::ignore = recorder.apply(engine::Command{recorder.battle().world().open_turns.at(0).seat, action});
  }
  return std::move(recorder).finish();
}

// Five steps. The third and fourth are blows.
std::string duel() {
  const Action south = Action::move(Direction::s);
  return record("duel", {south, south, south, Action::move(Direction::e)});
}

std::size_t place_of_step(const std::string& recording, int step) {
  return recording.find(fmt::format(R"({{"step":{},)", step));
}

TEST(Replay, RefusedCancelledAndAcceptedCommandsMixedVerify) {
  const Report report = verified(record(
      "shrine", {Action::cast(0), Action::move(Direction::n), Action::cancel(0), Action::cancel(0), Action::wait()}));
  EXPECT_EQ(report.result, Result::passed) << report.reason;
  EXPECT_EQ(report.steps, 4);
}

TEST(Replay, TheCommandThatEndsTheMatchIsRecorded) {
  // A pact leaves 50 HP, and two scalds take them.
  const std::string recording =
      record("shrine", {Action::cast(1), Action::wait(), Action::cast(2), Action::wait(), Action::cast(2)});
  EXPECT_THAT(recording.substr(place_of_step(recording, 6)), HasSubstr(R"("event":"finished")"));
  EXPECT_THAT(recording, HasSubstr(R"({"end":"finished","steps":6,)"));
  EXPECT_EQ(verified(recording).result, Result::passed);
}

TEST(Replay, ACutRecordingGivesItsWholeStepsAndThenAWarning) {
  const std::string recording = duel();
  std::istringstream in(recording.substr(0, place_of_step(recording, 5) + 30));
  Reader reader(in);
  for (int step = 1; step <= 4; ++step) EXPECT_EQ(reader.next().value().number, step);
  EXPECT_THAT([&] { reader.next(); }, testing::ThrowsMessage<Damaged>(HasSubstr("cut off after step 4")));
}

TEST(Replay, ARecordingCutAnywhereDoesNotPass) {
  const std::string recording = duel();
  const PackPointer pack = primer();
  for (std::size_t size = recording.size() - 2; size > 17; size -= 17) {
    EXPECT_EQ(verified(recording.substr(0, size), pack).result, Result::damaged) << "cut to " << size;
  }
}

TEST(Replay, AChangedEventOrDigestFailsAtItsStep) {
  const std::string recording = duel();
  for (const int step : {3, 5}) {
    for (const auto& [old, with] : {std::pair{R"("id":1)", R"("id":9)"}, {R"("digest":")", R"("digest":"0)"}}) {
      const Report report = verified(replaced(recording, old, with, place_of_step(recording, step)));
      EXPECT_EQ(report.result, Result::diverged);
      EXPECT_THAT(report.reason, HasSubstr(fmt::format("diverged at step {} ", step)));
    }
  }
}

TEST(Replay, ALostStepOrAnEditedHeaderIsNoticed) {
  std::string shortened = duel();
  shortened.erase(place_of_step(shortened, 5), shortened.find(closing_opening) - place_of_step(shortened, 5));
  EXPECT_EQ(verified(shortened).result, Result::damaged);
  EXPECT_EQ(verified(replaced(duel(), "MATCH", "OTHER")).result, Result::damaged);
}

TEST(Replay, OneMatchLeavesNoTraceInTheNext) {
  const std::vector<Action> waits(12, Action::wait());
  const std::string first = record("cellar", waits);
  EXPECT_EQ(verified(first).result, Result::passed);
  EXPECT_EQ(verified(duel()).result, Result::passed);
  EXPECT_EQ(verified(first).result, Result::passed);
  EXPECT_EQ(record("cellar", waits), first);
}

TEST(Replay, ANewerFormatOrRulesVersionIsRefusedBeforeTheFirstStep) {
  for (const std::string field : {R"("format":)", R"("rules":)"}) {
    const Report report = verified(replaced(duel(), field, field + '9'));
    EXPECT_EQ(report.result, Result::unreadable);
    EXPECT_EQ(report.steps, 0);
    EXPECT_THAT(report.reason, HasSubstr("needs a newer Fray"));
  }
}

TEST(Replay, AnotherPackDivergesOnlyIfItPlaysDifferently) {
  EXPECT_EQ(verified(duel(), primer_with(R"("glyph": "$")", R"("glyph": "B")")).result, Result::passed);
  const Report report = verified(duel(), primer_with(R"("attack": "10")", R"("attack": "11")"));
  EXPECT_EQ(report.result, Result::diverged);
  EXPECT_THAT(report.reason, testing::AllOf(HasSubstr("at step 3"), HasSubstr("hp of brigand #2")));
}

TEST(Replay, WindowsLineEndsAndAByteOrderMarkChangeNothing) {
  const std::string saved = fmt::format("\xEF\xBB\xBF{}", fmt::join(split_lines(duel()), "\r\n"));
  EXPECT_EQ(verified(saved).result, Result::passed);
}

}  // namespace
}  // namespace fray::replay
