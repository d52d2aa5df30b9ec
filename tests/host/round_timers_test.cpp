#include "rounds.hpp"

namespace fray::host {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

class RoundTimers : public Rounds {
 protected:
  // The latest word of that seat's clock, as in "10000+5000" or "over".
  static std::string clock_of(Client& viewer, int seat) {
    std::string latest = "none";
    for (const json& clock : viewer.all("clock")) {
      if (clock.at("seat") != seat) continue;
      latest = clock.value("over", false) ? "over" : clock.at("turn_ms").dump() + '+' + clock.at("bank_ms").dump();
    }
    return latest;
  }

  void expect_timeout_after(Duration duration, const std::string& match) {
    const int before = stored_inputs(match, "timeout");
    pass(duration - 100ms);
    EXPECT_EQ(stored_inputs(match, "timeout"), before);
    pass(100ms);
    EXPECT_EQ(stored_inputs(match, "timeout"), before + 1);
  }
};

TEST_F(RoundTimers, EachSeatOfAPhaseHasItsOwnClockWhichAMarchAndItsCancelLeaveRunning) {
  const std::string match = start_all("field", timed(5000));
  EXPECT_EQ(clock_of(bo, 0), "10000+5000");
  EXPECT_EQ(clock_of(bo, 2), "10000+5000");
  EXPECT_EQ(clock_of(bo, 1), "none");
  pass(4s);
  cy.act(action::wait());
  EXPECT_EQ(clock_of(bo, 2), "over");
  aki.act(march(0, 0));
  aki.act({{"kind", "cancel"}});
  expect_timeout_after(11s, match);
  EXPECT_EQ(clock_of(bo, 0), "over");
  EXPECT_THAT(open_seats(bo), ElementsAre(1));
  bo.act(action::wait());
  EXPECT_EQ(clock_of(bo, 0), "10000+0");
  EXPECT_EQ(clock_of(bo, 2), "10000+5000");
}

TEST_F(RoundTimers, SealingStopsAClockAndWithdrawingLetsItGoOn) {
  const std::string match = start_all("circle", timed(5000));
  cy.act(action::wait());
  pass(4s);
  aki.act(guard());
  EXPECT_EQ(clock_of(bo, 0), "over");
  pass(3s);
  aki.act(withdraw());
  EXPECT_EQ(clock_of(bo, 0), "6000+5000");
  bo.act(action::wait());
  cy.act(withdraw());
  pass(8s);
  aki.act(guard());
  aki.act(withdraw());
  EXPECT_EQ(clock_of(bo, 0), "0+3000");
  expect_timeout_after(3s, match);
  cy.act(action::wait());
  EXPECT_EQ(clock_of(bo, 0), "10000+0");
  EXPECT_EQ(clock_of(bo, 1), "10000+5000");
}

TEST_F(RoundTimers, ATimeoutKeepsWhatWasSealedAndCannotBeWithdrawnForMoreTime) {
  const std::string match = start_all("circle", timed());
  aki.act(focus());
  cy.act(action::wait());
  bo.act(action::wait());
  pass(5s);
  bo.act(withdraw());
  expect_timeout_after(5s, match);
  EXPECT_THAT(choices_of(aki), SizeIs(2));
  aki.act(withdraw());
  EXPECT_THAT(open_seats(aki), ElementsAre(1));
  EXPECT_EQ(clock_of(aki, 0), "over");
  bo.act(action::wait());
  EXPECT_EQ(round_of(aki), 2);
  EXPECT_TRUE(verifies(match));
}

TEST_F(RoundTimers, AMatchIsAbandonedOnlyBetweenRounds) {
  const std::string match = start_all("circle", timed());
  aki.act(action::wait());
  for (Client* player : {&aki, &bo, &cy}) player->drop();
  pass(1min, 1s);
  EXPECT_EQ(stored_inputs(match, "timeout"), 2 + 3);
}

TEST_F(RoundTimers, UnderFogOnlyTheTeamHearsOfAClock) {
  start_all("mist", timed());
  aki.act(guard());
  EXPECT_EQ(clock_of(cy, 0), "over");
  EXPECT_EQ(clock_of(bo, 0), "none");
}

TEST_F(RoundTimers, APauseHoldsEveryClockAndEverySealedChoice) {
  start_all("circle", timed());
  pass(2s);
  aki.act(guard());
  pass(1s);
  aki.must(request("pause"));
  EXPECT_EQ(aki.outcome(aki.command(withdraw())), "paused");
  EXPECT_EQ(bo.outcome(request("threats")), "paused");
  pass(1min);
  bo.must(request("resume"));
  EXPECT_THAT(choices_of(aki), SizeIs(1));
  aki.act(withdraw());
  EXPECT_EQ(clock_of(bo, 0), "8000+0");
  EXPECT_EQ(clock_of(bo, 1), "7000+0");
}

TEST_F(RoundTimers, AnAnswerForAFallenActorHasItsOwnTimeAndThenTheFirstOptionIsTaken) {
  for (const char* scenario : {"circle", "field", "den"}) {
    SCOPED_TRACE(scenario);
    const std::string match = start_all(scenario, timed());
    pass(9s);
    aki.act(faint());
    for (Client* other : {&cy, &bo}) {
      if (!other->state().at("legal").empty()) other->act(action::wait());
    }
    ASSERT_TRUE(must_answer(aki));
    aki.heard.clear();
    expect_timeout_after(10s, match);
    ASSERT_THAT(events(aki, "chose"), SizeIs(1));
    EXPECT_EQ(events(aki, "chose").front().at("option"), 0);
    EXPECT_THAT(events(aki, "deployed"), SizeIs(1));
    EXPECT_TRUE(verifies(match));
    bo.must(request("resign"));
  }
}

TEST_F(RoundTimers, APromptInTheMidstOfATurnStopsThatTurnsClockAndRefillsNothing) {
  for (const char* scenario : {"field", "den"}) {
    SCOPED_TRACE(scenario);
    const std::string match = start_all(scenario, timed());
    if (!cy.state().at("legal").empty()) cy.act(action::wait());
    pass(6s);
    aki.act(call());
    ASSERT_TRUE(must_answer(aki));
    EXPECT_EQ(clock_of(aki, 0), "10000+0");
    pass(7s);
    aki.act(choose(0));
    EXPECT_EQ(clock_of(aki, 0), "4000+0");
    aki.act({{"kind", "cast"}, {"slot", 4}});
    EXPECT_EQ(clock_of(aki, 0), "3000+0");
    aki.act(choose(0));
    expect_timeout_after(4s, match);
  }
}

TEST_F(RoundTimers, AnAnswerAsARoundOpensTakesNothingFromTheTimeToChoose) {
  const std::string match = start_both("muster", timed());
  EXPECT_THAT(open_seats(bo), ElementsAre(0));
  expect_timeout_after(10s, match);
  EXPECT_EQ(clock_of(bo, 0), "10000+0");
  EXPECT_EQ(clock_of(bo, 1), "10000+0");
}

TEST_F(RoundTimers, UnderLooseTurnsAFriendsMovesGiveAnAnswerNoMoreTime) {
  const std::string match = start_both("warren", timed());
  aki.act(faint());
  ASSERT_TRUE(must_answer(aki));
  for (int turn = 0; turn < 3; ++turn) {
    pass(3s);
    bo.act(action::wait());
  }
  expect_timeout_after(1s, match);
  EXPECT_THAT(events(aki, "deployed"), SizeIs(1));
}

TEST_F(RoundTimers, OnExpiryABotChoosesAndAnswers) {
  start_all("circle", timed(0, "bot"));
  fell_akis_fox();
  pass(10s);
  EXPECT_EQ(control_of(bo, 0), "bot");
  EXPECT_THAT(events(bo, "deployed"), SizeIs(1));
  EXPECT_THAT(open_seats(bo), ElementsAre(1, 2));

  // Its player may take back what the bot has sealed.
  EXPECT_THAT(choices_of(aki), testing::Not(IsEmpty()));
  aki.act(withdraw());
  EXPECT_EQ(control_of(bo, 0), "player");
  EXPECT_THAT(open_seats(bo), ElementsAre(0, 1, 2));
}

}  // namespace
}  // namespace fray::host
