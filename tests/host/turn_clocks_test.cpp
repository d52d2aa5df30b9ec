#include "fray/host/match/turn_clocks.hpp"

#include "drills.hpp"
#include "fray/host/lobby/planning.hpp"

namespace fray::host {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::IsEmpty;

constexpr auto first = static_cast<engine::Seat>(0);
constexpr auto second = static_cast<engine::Seat>(1);

// Each turn has 10 s, and each seat a bank of 5 s.
class SeveralOpenTurns : public testing::Test {
 protected:
  static NewMatch timed_match() {
    const PackPointer pack = drills_pack();
    return plan_match({pack, &pack->rules->scenarios.at("timed")}, {}, {"creator"});
  }

  std::vector<TurnClocks::Reading> follow(Duration at, const std::vector<AwaitedTurn>& awaited) {
    return clocks.follow(record, awaited, start + at);
  }

  const Time start{1h};
  MatchRecord record{"M", timed_match()};
  TurnClocks clocks;
};

TEST_F(SeveralOpenTurns, EachSeatsClockStartsWithItsOwnTurn) {
  EXPECT_THAT(follow(0s, {{first, 1}}), ElementsAre(FieldsAre(first, 10s, 5s, true)));
  EXPECT_THAT(follow(4s, {{first, 1}, {second, 1}}), ElementsAre(FieldsAre(second, 10s, 5s, true)));
  EXPECT_THAT(clocks.read(record, start + 12s),
              ElementsAre(FieldsAre(first, 0s, 3s, true), FieldsAre(second, 2s, 5s, true)));
}

TEST_F(SeveralOpenTurns, ASeatsNextTurnChargesOnlyItsOwnBankAndLeavesTheOtherClockRunning) {
  follow(0s, {{first, 1}, {second, 1}});
  EXPECT_THAT(follow(12s, {{first, 2}, {second, 1}}), ElementsAre(FieldsAre(first, 10s, 3s, true)));
  EXPECT_EQ(record.metadata()[second].bank_used_ms, 0);
  EXPECT_EQ(clocks.first_deadline(), start + 15s);
  EXPECT_EQ(clocks.expire_first(record, start + 15s), second);
  EXPECT_EQ(record.metadata()[second].bank_used_ms, 5000);
  EXPECT_EQ(clocks.first_deadline(), start + 25s);
}

TEST_F(SeveralOpenTurns, TurnsThatRunOutTogetherExpireInSeatOrder) {
  follow(0s, {{first, 1}, {second, 1}});
  EXPECT_EQ(clocks.expire_first(record, start + 15s), first);
  EXPECT_THAT(follow(15s, {{second, 1}}), IsEmpty());
  EXPECT_EQ(clocks.expire_first(record, start + 15s), second);
  EXPECT_EQ(clocks.first_deadline(), std::nullopt);
}

TEST_F(SeveralOpenTurns, APauseStopsEveryClockWhereItStood) {
  const std::vector<AwaitedTurn> both{{first, 1}, {second, 1}};
  follow(0s, {{first, 1}});
  follow(3s, both);
  record.change_metadata().paused = true;
  EXPECT_THAT(follow(4s, both), ElementsAre(FieldsAre(first, 6s, 5s, false), FieldsAre(second, 9s, 5s, false)));
  EXPECT_EQ(clocks.first_deadline(), std::nullopt);
  record.change_metadata().paused = false;
  EXPECT_THAT(follow(60s, both), ElementsAre(FieldsAre(first, 6s, 5s, true), FieldsAre(second, 9s, 5s, true)));
  EXPECT_EQ(clocks.first_deadline(), start + 71s);
}

}  // namespace
}  // namespace fray::host
