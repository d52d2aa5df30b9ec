#include "drills.hpp"
#include "fray/host/match/jobs.hpp"

namespace fray::host {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using Seats = Drills;
using Fog = Drills;

// Null if the seat has no actor in the battle.
json kind_in_seat(kit::Caller& client, int seat) {
  const json state = client.state();
  for (const json& entity : state.at("entities")) {
    if (entity.value("seat", json()) == seat) return entity.at("kind");
  }
  return {};
}

TEST_F(Seats, AClassIsChosenBeforeTheStartAndGoesWithItsPlayer) {
  const std::string match = aki.start("party");
  EXPECT_THAT(bo.ask(request("join", {{"match", match}, {"class", "maeg"}})).dump(), HasSubstr("did you mean"));
  bo.must(request("join", {{"match", match}, {"class", "mage"}}));
  bo.must(request("leave"));
  cy.join(match);
  aki.must(request("choose_class", {{"class", "mage"}}));
  aki.must(request("start"));
  EXPECT_EQ(kind_in_seat(aki, 0), "mage");
  EXPECT_EQ(kind_in_seat(aki, 1), "knight");
  EXPECT_EQ(cy.outcome(request("choose_class", {{"class", "mage"}})), "wrong_status");
  EXPECT_TRUE(verifies(match));
}

TEST_F(Seats, AMatchStartsWithItsMinimumAndTheRestJoinLate) {
  const std::string match = aki.start("party", {{"public", true}});
  EXPECT_EQ(aki.outcome(request("start")), "wrong_status");
  bo.join(match);
  EXPECT_EQ(bo.outcome(request("start")), "unauthorized");
  aki.must(request("start"));
  EXPECT_EQ(kind_in_seat(aki, 2), json());
  EXPECT_EQ(cy.must(request("matches"))["matches"].at(0)["free_seats"], 1);
  EXPECT_EQ(cy.must(request("join", {{"match", match}, {"class", "mage"}}))["seat"], 2);
  aki.act(action::wait());
  bo.act(action::wait());
  EXPECT_EQ(kind_in_seat(cy, 2), "mage");
  EXPECT_TRUE(verifies(match));
}

TEST_F(Seats, APlayerStartsWithBotsWhenTheCreatorHasVanished) {
  const std::string match = start_both("party");
  aki.drop();
  settle();
  bo.must(request("start", {{"bots", true}}));
  EXPECT_EQ(kind_in_seat(bo, 2), "knight");
  EXPECT_EQ(cy.join(match)["seat"], 2);
  EXPECT_EQ(stored_inputs(match, "control"), 2);
  const std::string without_late_join = bo.start("pair", {{"bots", 1}});
  EXPECT_EQ(cy.outcome(request("join", {{"match", without_late_join}})), "match_full");
}

TEST_F(Seats, ACommandOutOfTurnWaitsIfItSaysQueue) {
  const std::string match = start_both("pair");
  json west = bo.command(action::move("w"));
  EXPECT_EQ(bo.outcome(west), "not_your_turn");
  west["queue"] = true;
  EXPECT_EQ(bo.outcome(west), "ok");
  restart();
  Client again = back(aki, match);
  again.act(action::wait());
  EXPECT_EQ(again.state()["entities"][1]["at"], json({5, 0}));
  EXPECT_EQ(back(bo, match).next_seq, 2);
}

TEST_F(Seats, WithdrawingAQueuedCommandUsesASeqAndIsRecorded) {
  const std::string match = start_both("pair");
  bo.must(request("command", {{"seq", 1}, {"action", action::move("w")}, {"queue", true}}));
  const json withdraw = request("command", {{"seq", 2}, {"action", {{"kind", "withdraw"}}}});
  EXPECT_EQ(bo.outcome(withdraw), "ok");
  EXPECT_EQ(bo.outcome(withdraw), "duplicate");
  aki.act(action::wait());
  EXPECT_EQ(bo.state()["turn"]["seat"], 1);
  EXPECT_EQ(stored_inputs(match, "command"), 3);
  EXPECT_TRUE(verifies(match));
}

TEST_F(Seats, AfterAResignationARematchKeepsEachSeatForItsPlayer) {
  start_both("pair");
  aki.must(request("resign"));
  EXPECT_EQ(bo.state()["winner"], "red");
  const json seated = bo.must(request("rematch"));
  EXPECT_EQ(seated["seat"], 1);
  EXPECT_EQ(aki.last("lobby").at("rematch"), seated["match"]);
  bo.must(request("leave"));
  EXPECT_EQ(cy.outcome(request("join", {{"match", seated["match"]}})), "match_full");
  EXPECT_EQ(bo.join(seated["match"])["seat"], 1);
  EXPECT_EQ(aki.must(request("rematch"))["match"], seated["match"]);
  EXPECT_EQ(bo.state()["status"], "running");
}

TEST_F(Seats, TeamChatReachesOnlyTheTeam) {
  cy.join(start_both("party"));
  aki.must(request("chat", {{"text", "flank left"}, {"team", true}}));
  EXPECT_EQ(cy.all("chat").size(), 1);
  EXPECT_THAT(bo.all("chat"), IsEmpty());
}

TEST_F(Seats, ACreatorsTurnLimitOutlastsARestart) {
  const std::string match = start_both("pair", {{"turn_limit", 2}});
  aki.act(action::wait());
  restart();
  Client again = back(bo, match);
  again.act(action::wait());
  EXPECT_EQ(again.state()["reason"], "turn_limit");
  EXPECT_TRUE(verifies(match));
}

TEST_F(Seats, AnOperatorCanEndAMatch) {
  const std::string match = start_both("pair", {{"public", true}});
  host->matches().submit(match, {.run =
                                     [](LiveMatch& live, const Job& job) {
                                       jobs::end(live, "blue");
                                       return job.ok();
                                     },
                                 .done = [](Match& /*match*/, const Job& /*job*/,
                                            const Answer& answer) { EXPECT_FALSE(answer.refusal); }});
  settle();
  EXPECT_EQ(bo.state()["winner"], "blue");
  EXPECT_THAT(cy.must(request("matches"))["matches"], IsEmpty());
}

TEST_F(Seats, AnAddressKeepsOnlySoManyMatchesInMemoryAndALongTimerKeepsNone) {
  settings.quotas.per_address.loaded_matches = 2;
  restart();
  Client hoarder(*this, "Hoarder");
  const json slow{{"bots", 1}, {"timer", {{"turn_ms", 3'600'000}}}};
  hoarder.start("pair", slow);
  const std::string idle = hoarder.create("pair");
  EXPECT_EQ(hoarder.outcome(request("create", {{"scenario", "pair"}})), "rate_limited");
  hoarder.must(request("leave"));
  pass(2 * limits::idle_match_stay);
  EXPECT_EQ(host->matches_in_memory(), 0);
  hoarder.create("pair");
  hoarder.create("pair");
  EXPECT_EQ(hoarder.outcome(request("join", {{"match", idle}})), "rate_limited");
  EXPECT_EQ(hoarder.outcome(request("spectate", {{"match", idle}})), "rate_limited");
  EXPECT_FALSE(hoarder.is_busy());
}

TEST_F(Seats, AResultIsStoredWithTheLastStepOrNotAtAllAndOnlyOnce) {
  const std::string match = start_both("pair");
  journal.disk = Disk::fails;
  EXPECT_EQ(aki.outcome(request("resign")), "unavailable");
  EXPECT_FALSE(journal.stored->result(match));
  journal.disk = Disk::fails_after_writing;
  EXPECT_EQ(aki.outcome(request("resign")), "unavailable");
  journal.disk = Disk::works;
  EXPECT_EQ(aki.outcome(request("resign")), "wrong_status");
  bo.must(request("rematch"));
  EXPECT_EQ(json::parse(journal.stored->result(match).value())["steps"], stored_steps(match));
  EXPECT_EQ(journal.stored->results(0, 9).last_place, 1);
}

TEST_F(Fog, KeepsSpectatorsOutUntilTheEnd) {
  const std::string match = aki.start("foggy");
  const json spectate = request("spectate", {{"match", match}});
  EXPECT_EQ(cy.outcome(spectate), "unauthorized");
  bo.join(match);
  EXPECT_EQ(cy.outcome(spectate), "unauthorized");
  aki.must(request("resign"));
  cy.must(spectate);
  EXPECT_EQ(cy.state()["entities"].size(), 2);
}

TEST_F(Fog, ThatSpectatorsSeeThroughIsStillKeptFromThePlayers) {
  const std::string match = start_both("broadcast");
  EXPECT_EQ(aki.outcome(request("spectate", {{"match", match}})), "unauthorized");
  cy.spectate(match);
  EXPECT_EQ(cy.state()["entities"].size(), 2);
  EXPECT_EQ(aki.state()["entities"].size(), 1);
}

TEST_F(Fog, HidesAnUnseenPlayersStepsAndClockWithNoGapInRev) {
  const std::string match = start_both("foggy", {{"timer", {{"turn_ms", 1000}}}});
  const json queued = request("command", {{"seq", 1}, {"action", action::wait()}, {"queue", true}});
  const std::size_t updates = aki.all("update").size();
  bo.must(queued);
  EXPECT_EQ(aki.all("update").size(), updates);
  aki.act(action::wait());
  aki.act(action::wait());
  for (const json& clock : aki.all("clock")) EXPECT_EQ(clock["seat"], 0);
  int rev = 0;
  for (const json& update : aki.all("update")) EXPECT_EQ(update["rev"], ++rev);
  restart();
  EXPECT_EQ(back(aki, match).snapshot()["rev"], rev);
}

TEST_F(Fog, TwoWorldsThatDifferOnlyInAnUnseenMonsterSendTheSameLines) {
  const auto lines_in = [&](const std::string& scenario) {
    Client player(*this, "Aki");
    const std::string match = player.create(scenario);
    std::string lines = player.join(match).dump();
    for (const char* dir : {"e", "e", "e", "w"}) {
      const json answer = player.ask(player.command(action::move(dir)));
      player.next_seq += answer["type"] == "ok" ? 1 : 0;
      lines += answer.dump();
    }
    player.join(match);
    for (json message : player.heard) {
      message.erase("match");
      if (message.contains("state")) message["state"].erase("scenario");
      lines += message.dump();
    }
    return lines;
  };
  EXPECT_EQ(lines_in("near"), lines_in("far"));
}

}  // namespace
}  // namespace fray::host
