#include <gmock/gmock.h>

#include "drills.hpp"
#include "fake_cluster.hpp"

namespace fray::host {
namespace {

using namespace std::chrono_literals;
using testing::IsEmpty;
using testing::SizeIs;

class StandInDrills : public Drills {
 protected:
  // Aki waits for Bo in a fight, and Cy is elsewhere.
  std::string wait_for_bo(const std::string& scenario = "raid", const json& terms = json::object()) {
    const std::string match = start_all(scenario, terms);
    play_until_waiting(aki);
    return match;
  }

  void expect_stand_in_after(Duration duration, kit::Caller& viewer, int seat = 1) {
    pass(duration - 100ms);
    EXPECT_EQ(control_of(viewer, seat), "player");
    pass(100ms);
    EXPECT_EQ(control_of(viewer, seat), "bot");
  }
};

TEST_F(StandInDrills, TheTeamIsToldOfAHurryAndABotStandsInUntilThePlayerActs) {
  const std::string match = wait_for_bo();
  aki.must(hurry(1));
  const json told{{"type", "hurry"}, {"match", match}, {"seat", 1}, {"by", 0}, {"left_ms", 20'000}, {"running", true}};
  for (Client* player : {&aki, &bo, &cy}) EXPECT_EQ(player->last("hurry"), told);

  expect_stand_in_after(20s, aki);
  EXPECT_EQ(bo.last("hurry").at("over"), true);
  EXPECT_THAT(aki.state().at("legal"), testing::Not(IsEmpty()));
  bo.outcome(bo.command(action::wait()));
  EXPECT_EQ(control_of(aki, 1), "player");
  EXPECT_TRUE(verifies(match));
}

TEST_F(StandInDrills, ActingOrReturningInTimeEndsAHurry) {
  const std::string match = wait_for_bo();
  aki.must(hurry(1));
  pass(19s);
  bo.act(action::wait());
  EXPECT_EQ(aki.last("hurry").at("over"), true);

  play_until_waiting(aki);
  aki.must(hurry(1));
  pass(19s);
  const Client again = back(bo, match);
  pass(1min);
  EXPECT_EQ(stored_inputs(match, "control"), 0);
}

TEST_F(StandInDrills, HurryingAgainMovesNoCountdownAndCallsNobody) {
  wait_for_bo();
  aki.must(hurry(1));
  pass(15s);
  aki.must(hurry(1));
  cy.must(hurry(1));
  EXPECT_THAT(bo.all("hurry"), SizeIs(1));
  expect_stand_in_after(5s, aki);
}

TEST_F(StandInDrills, OneWhoHasBeenGoneLongEnoughIsReplacedAtOnceUntilTheyReturn) {
  const std::string match = wait_for_bo();
  bo.drop();
  pass(20s);
  EXPECT_EQ(control_of(aki, 1), "player");
  aki.must(hurry(1));
  EXPECT_EQ(control_of(aki, 1), "bot");
  const Client again = back(bo, match);
  EXPECT_EQ(control_of(aki, 1), "player");
}

TEST_F(StandInDrills, OnlyOneWhoWaitsMayHurry) {
  wait_for_bo();
  EXPECT_EQ(cy.outcome(hurry(1)), "wrong_status");
  EXPECT_EQ(aki.outcome(hurry(2)), "wrong_status");
  EXPECT_EQ(bo.outcome(hurry(0)), "wrong_status");
  EXPECT_EQ(aki.outcome(hurry(0)), "bad_request");
  EXPECT_EQ(aki.outcome(hurry(3)), "bad_request");
  aki.must(request("resign"));
  EXPECT_EQ(aki.outcome(hurry(1)), "unauthorized");
}

TEST_F(StandInDrills, UnderOrderedTurnsATeammateMayHurryAndARivalNeitherMayNorHears) {
  Client watcher(*this, "Watcher");
  watcher.spectate(start_all("party"));
  EXPECT_EQ(bo.outcome(hurry(0)), "unauthorized");
  EXPECT_EQ(watcher.outcome(hurry(0)), "unauthorized");
  cy.must(hurry(0));
  expect_stand_in_after(20s, bo, 0);
  EXPECT_THAT(bo.all("hurry"), IsEmpty());
  EXPECT_THAT(watcher.all("hurry"), IsEmpty());
}

TEST_F(StandInDrills, APauseHoldsTheCountdownWhereItStood) {
  wait_for_bo();
  bo.must(request("pause"));
  EXPECT_EQ(aki.outcome(hurry(1)), "paused");
  bo.must(request("resume"));
  aki.must(hurry(1));
  pass(15s);
  bo.must(request("pause"));
  EXPECT_EQ(aki.last("hurry").at("running"), false);
  pass(1min);
  aki.must(request("resume"));
  EXPECT_EQ(aki.last("hurry").at("left_ms"), 5000);
  expect_stand_in_after(5s, aki);
}

TEST_F(StandInDrills, AHurryEndsWhenItsAskerLeaves) {
  wait_for_bo();
  aki.must(hurry(1));
  aki.must(request("leave"));
  pass(1min);
  EXPECT_EQ(control_of(bo, 1), "player");
}

TEST_F(StandInDrills, AHurryShortensNoTurnTimer) {
  const std::string match = wait_for_bo("raid", {{"timer", {{"turn_ms", 30'000}, {"bank_ms", 15'000}}}});
  aki.must(hurry(1));
  EXPECT_EQ(aki.last("hurry").at("left_ms"), 45'000);
  expect_stand_in_after(45s, aki);
  EXPECT_EQ(stored_inputs(match, "timeout"), 0);
}

TEST_F(StandInDrills, HurriesAndPingsCountAsChat) {
  settings.requests_per_second = limits::requests_per_second;
  restart();
  Client di(*this, "Di");
  di.start("raid", {{"bots", 2}});
  for (int count = 0; count < limits::chats_per_second; ++count) {
    di.must(hurry(1));
    di.must(request("ping_cell", {{"at", {0, 0}}}));
  }
  EXPECT_EQ(di.outcome(hurry(1)), "rate_limited");
  EXPECT_EQ(di.outcome(request("ping_cell", {{"at", {0, 0}}})), "rate_limited");
}

TEST_F(StandInDrills, AHurryOutlastsARestartWithItsWholeTimeAgain) {
  const std::string match = wait_for_bo();
  aki.must(hurry(1));
  pass(15s);
  restart();
  Client again = back(aki, match);
  EXPECT_EQ(again.last("hurry").at("left_ms"), 20'000);
  expect_stand_in_after(20s, again);
}

TEST_F(StandInDrills, AScenarioHandsALostConnectionsSeatToABotUntilItIsBack) {
  const std::string match = start_all("watchful");
  bo.drop();
  expect_stand_in_after(5s, aki);
  Client again = back(bo, match);
  pass(1min);
  EXPECT_EQ(control_of(aki, 1), "player");
  again.drop();
  expect_stand_in_after(5s, aki);
}

TEST_F(StandInDrills, AMatchThatEveryoneHasLostWaitsForThemAll) {
  const std::string match = start_all("watchful");
  for (Client* player : {&aki, &bo, &cy}) player->drop();
  pass(limits::idle_match_stay + 15s);
  EXPECT_EQ(stored_inputs(match, "control"), 0);
  EXPECT_EQ(host->matches_in_memory(), 0);
  Client again = back(aki, match);
  expect_stand_in_after(5s, again);
}

TEST_F(StandInDrills, ALooseClockRunsOnlyWhileAPlayerWaitsAndSaysWhenItEnds) {
  const std::string match = start_all("raid", {{"timer", {{"turn_ms", 10'000}}}});
  pass(1min);
  EXPECT_THAT(cy.all("clock"), IsEmpty());
  play_until_waiting(aki);
  EXPECT_EQ(cy.last("clock").at("seat"), 1);
  aki.must(request("resign"));
  EXPECT_EQ(cy.last("clock").at("over"), true);
  pass(1min);
  EXPECT_EQ(stored_inputs(match, "timeout"), 0);
}

TEST_F(StandInDrills, ACreatorsTimerKeepsTheScenariosRuleForExpiry) {
  start_both("strict", {{"timer", {{"turn_ms", 3000}}}});
  expect_stand_in_after(3s, bo, 0);
  const std::string match = start_both("strict", {{"timer", {{"turn_ms", 3000}, {"on_expiry", "wait"}}}});
  pass(3s);
  EXPECT_EQ(stored_inputs(match, "timeout"), 1);
}

using StandInNodes = cluster::Nodes;

TEST_F(StandInNodes, AHurryGoesOnAfterAFailover) {
  for (Node& node : nodes) node.host.library().replace({drills_pack()});
  Client aki(*this, a, "Aki");
  Client bo(*this, b, "Bo");
  Client cy(*this, c, "Cy");
  const std::string match = aki.start("party");
  bo.join(match);
  cy.join(match);
  cy.must(hurry(0));
  a.runs = false;
  outlast_lease();
  EXPECT_EQ(control_of(cy, 0), "player");
  pass(limits::hurry_delay);
  EXPECT_EQ(control_of(cy, 0), "bot");
}

}  // namespace
}  // namespace fray::host
