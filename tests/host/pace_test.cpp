#include "drills.hpp"

namespace fray::host {
namespace {

using namespace std::chrono_literals;
using Timers = Drills;
using RealTime = Drills;
using Bots = Drills;

json turn(kit::Caller& client) { return client.state()["turn"]["seat"]; }
int tick(kit::Caller& client) { return client.state().at("tick"); }

TEST_F(Timers, ATurnExpiresOnceItsTimeAndTheBankAreGone) {
  const std::string match = start_both("timed");
  pass(12s);
  aki.act(action::wait());
  bo.act(action::wait());
  EXPECT_EQ(bo.last("clock"), json({{"type", "clock"},
                                    {"match", match},
                                    {"seat", 0},
                                    {"turn_ms", 10000},
                                    {"bank_ms", 3000},
                                    {"running", true}}));
  pass(12900ms);
  EXPECT_EQ(turn(bo), 0);
  pass(100ms);
  EXPECT_EQ(turn(bo), 1);
  bo.act(action::wait());
  EXPECT_EQ(aki.snapshot()["clock"]["bank_ms"], 0);
  EXPECT_EQ(aki.outcome(aki.command(action::wait())), "ok");
  EXPECT_EQ(stored_inputs(match, "timeout"), 1);
  EXPECT_TRUE(verifies(match));
}

TEST_F(Timers, APauseStopsTheClockWhereItStood) {
  start_both("timed");
  pass(4s);
  aki.must(request("pause"));
  aki.drop();
  pass(1min);
  bo.must(request("resume"));
  EXPECT_EQ(bo.last("clock")["turn_ms"], 6000);
  pass(11s);
  EXPECT_EQ(turn(bo), 1);
}

TEST_F(Timers, APausedClockStandsWhereItDidAfterAnUnloadingAndARestart) {
  const std::string match = start_both("timed");
  pass(12s);
  aki.must(request("pause"));
  const json paused = aki.snapshot()["clock"];
  EXPECT_EQ(paused, json({{"seat", 0}, {"turn_ms", 0}, {"bank_ms", 3000}, {"running", false}}));
  aki.drop();
  bo.drop();
  pass(2 * limits::idle_match_stay);
  ASSERT_EQ(host->matches_in_memory(), 0);
  EXPECT_EQ(back(aki, match).snapshot()["clock"], paused);
  restart();
  Client again = back(bo, match);
  again.must(request("resume"));
  pass(2900ms);
  EXPECT_EQ(turn(again), 0);
  pass(100ms);
  again.act(action::wait());
  EXPECT_EQ(again.snapshot()["clock"], json({{"seat", 0}, {"turn_ms", 10000}, {"bank_ms", 0}, {"running", true}}));
}

TEST_F(Timers, ARestartCostsNobodyTheirTurnAndKeepsTheBanks) {
  const std::string match = start_both("timed");
  pass(11s);
  aki.act(action::wait());
  bo.act(action::wait());
  pass(13s);
  restart();
  pass(1h, 1min);
  const json clock = back(bo, match).snapshot()["clock"];
  EXPECT_EQ(clock, json({{"seat", 0}, {"turn_ms", 10000}, {"bank_ms", 4000}, {"running", true}}));
}

TEST_F(Timers, ABotStandsInUntilThePlayerReturnsAndUsesNoSeq) {
  const std::string match = start_both("pair", {{"timer", {{"turn_ms", 1000}, {"on_expiry", "bot"}}}});
  aki.drop();
  pass(1s);
  for (int round = 0; round < 3; ++round) bo.act(action::wait());
  Client again = back(aki, match);
  EXPECT_EQ(again.next_seq, 1);
  bo.act(action::wait());
  EXPECT_EQ(turn(bo), 0);

  // A player who only dozed takes the seat back with a command.
  pass(1s);
  EXPECT_EQ(again.outcome(again.command(action::wait())), "not_your_turn");
  bo.act(action::wait());
  again.act(action::wait());
  EXPECT_TRUE(verifies(match));
}

TEST_F(Timers, ALongOneRunsWithNobodyConnectedUntilTheMatchIsAbandoned) {
  const std::string match = start_both("pair", {{"timer", {{"turn_ms", 3'600'000}}}});
  aki.drop();
  bo.drop();
  pass(61min, 2s);
  EXPECT_EQ(stored_inputs(match, "timeout"), 1);
  pass(3h, 2s);
  EXPECT_EQ(stored_inputs(match, "timeout"), 2);
  EXPECT_EQ(host->matches_in_memory(), 0);
}

TEST_F(Timers, WithoutOneAMatchWaitsUnloadedInEachStateAndCanBeResumed) {
  const std::string waiting = aki.start("pair");
  const std::string paused = start_both("pair");
  aki.must(request("pause"));
  const std::string running = start_both("pair");
  aki.drop();
  bo.drop();
  pass(2 * limits::idle_match_stay);
  EXPECT_EQ(host->matches_in_memory(), 0);
  EXPECT_EQ(back(aki, waiting).state()["status"], "waiting");
  EXPECT_EQ(back(bo, paused).outcome(request("resume")), "ok");
  EXPECT_EQ(back(aki, running).outcome(aki.command(action::wait())), "ok");
}

TEST_F(RealTime, LateWakeUpsAddUpToNoDrift) {
  const std::string match = start_both("live");
  pass(10s, 47ms);
  EXPECT_EQ(tick(aki), 300);
  EXPECT_LT(stored_inputs(match, "advance"), 300);
  EXPECT_TRUE(verifies(match));
}

TEST_F(RealTime, TheClockStopsForEachKindOfGapAndNeverCatchesUp) {
  const std::string match = start_both("live");
  cy.spectate(match);
  pass(1s);
  aki.must(request("pause"));
  pass(5s);
  aki.must(request("resume"));
  pass(1s);
  EXPECT_EQ(tick(cy), 60);

  aki.drop();
  bo.drop();
  pass(5s);
  Client again = back(aki, match);
  pass(1s);
  EXPECT_EQ(tick(cy), 90);

  journal.disk = Disk::fails;
  pass(5s);
  journal.disk = Disk::works;
  EXPECT_EQ(tick(cy), 90);
  pass(1s);
  EXPECT_EQ(tick(cy), 120);

  // A thread that was held up for a minute makes up a quarter of a second.
  pass(1min, 1min);
  EXPECT_EQ(tick(cy), 128);
}

TEST_F(RealTime, AQueuedCommandRunsInTheSeatsTurn) {
  start_both("live");
  json east = aki.command(action::move("e"));
  east["queue"] = true;
  EXPECT_EQ(aki.outcome(east), "ok");
  EXPECT_EQ(aki.outcome(east), "duplicate");
  pass(1s);
  EXPECT_EQ(aki.state()["entities"][0]["at"], json({1, 0}));
}

TEST_F(RealTime, ARestartBringsBackShotsInFlightAndWhatASeatHolds) {
  const std::string match = start_both("volley");
  pass(20s, 30ms);
  ASSERT_GT(stored_steps(match), limits::steps_between_checkpoints);
  aki.act({{"kind", "hold"}, {"dir", "e"}});
  const json before = aki.snapshot();
  ASSERT_TRUE(before["state"]["entities"].at(2).contains("velocity"));
  restart();
  pass(5s);
  Client again = back(aki, match);
  EXPECT_EQ(again.snapshot(), before);
  pass(1s);
  EXPECT_EQ(again.state()["entities"][0]["at"], json({2, 0}));
  EXPECT_TRUE(verifies(match));
}

TEST_F(RealTime, ABotDoesNotHoldUpTheClock) {
  const std::string match = aki.start("live", {{"bots", 1}});
  pass(3s);
  EXPECT_EQ(tick(aki), 90);
  EXPECT_TRUE(verifies(match));
}

TEST_F(Bots, AnswerInTheSameCommitAsThePlayer) {
  aki.start("pair", {{"bots", 1}});
  const int commits = journal.commits;
  aki.act(action::wait());
  EXPECT_EQ(journal.commits, commits + 1);
  EXPECT_EQ(aki.all("update").size(), 2);
  EXPECT_EQ(turn(aki), 0);
}

TEST_F(Bots, AlonePlayAtAWatchablePaceAndOnlyWhileWatched) {
  const std::string match = aki.must(request("create", {{"scenario", "pair"}, {"bots", 2}})).at("match");
  pass(1s);
  EXPECT_EQ(stored_inputs(match, "command"), 0);
  cy.spectate(match);
  pass(1s);
  cy.drop();
  pass(2 * limits::idle_match_stay);
  EXPECT_EQ(stored_inputs(match, "command"), 11);
  EXPECT_EQ(host->matches_in_memory(), 0);
}

TEST_F(Bots, TakeTheSeatOfOneWhoLeavesOthersWaitingButNotOfTheLastPlayer) {
  const std::string match = start_both("pair");
  aki.must(request("leave"));
  EXPECT_EQ(turn(bo), 1);
  bo.must(request("leave"));
  EXPECT_EQ(stored_inputs(match, "control"), 1);
}

}  // namespace
}  // namespace fray::host
