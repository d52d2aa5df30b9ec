#include "fray/host/match/retention.hpp"

#include <gmock/gmock.h>

#include "fakes.hpp"
#include "fray/host/match/match_metadata.hpp"

namespace fray::host {
namespace {

using std::chrono::days;
using std::chrono::minutes;

class Housekeeping : public testing::Test {
 protected:
  Housekeeping() {
    journal.stored = store::make_memory_store([this] { return loop.now(); });
  }

  void add(const std::string& match, const std::string& status, const MatchMetadata& metadata = {}) const {
    const store::Entry entry{.match = match,
                             .creation = store::Creation{"hash", std::make_shared<store::Files>()},
                             .roster = metadata.save(),
                             .listing = store::Listing{"duel", status, true, true}};
    journal.stored->commit({&entry, 1});
  }

  // And a second more, for the pauses between batches.
  void pass(Duration duration) {
    loop.pass(duration);
    for (int tick = 0; tick < 100; ++tick) {
      loop.pass(std::chrono::milliseconds(10));
      while (loop.run_one()) {
      }
    }
  }

  std::string found(store::Query::Among among) const {
    std::string matches;
    for (const store::Listed& one : journal.stored->list({among})) matches += one.match + ' ';
    return matches;
  }

  FakeLoop loop;
  FakeJournal journal;
};

TEST_F(Housekeeping, AbandonedMatchesLeaveTheLobbyAtTheStartAndEveryMinute) {
  for (int nth = 0; nth < 600; ++nth) add(std::to_string(nth), "waiting");
  pass(abandoned_after);
  add("new", "waiting");
  keep_unlisting(loop, journal);
  pass({});
  EXPECT_EQ(found(store::Query::Among::lobby), "new ");
  pass(abandoned_after - minutes(1));
  EXPECT_EQ(found(store::Query::Among::quick_pool), "new ");
  pass(minutes(1));
  EXPECT_EQ(found(store::Query::Among::quick_pool), "");
}

TEST_F(Housekeeping, AMatchsAgeCountsFromWhenItsTurnClockRunsOut) {
  constexpr int day_ms = 24 * 3600 * 1000;
  const Terms slow{.timer = {.turn_ms = 3 * day_ms, .bank_ms = 2 * day_ms}};
  // More than a page of those that stay comes before those that go.
  for (int nth = 0; nth < 20; ++nth) add("ticking" + std::to_string(nth), "running", {slow});
  add("untimed", "running");
  add("paused", "running", {.terms = slow, .paused = true});
  add("waiting", "waiting", {slow});
  add("finished", "finished", {slow});
  keep_pruning(loop, journal, days(1));
  pass({});
  pass(days(6) - minutes(1));
  EXPECT_THAT(found(store::Query::Among::all), testing::MatchesRegex("(ticking[0-9]+ ){20}"));
  pass(minutes(11));
  EXPECT_EQ(found(store::Query::Among::all), "");
}

}  // namespace
}  // namespace fray::host
