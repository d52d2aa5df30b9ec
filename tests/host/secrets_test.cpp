#include <gmock/gmock.h>

#include "drills.hpp"

namespace fray::host {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Secrets : public Drills {
 protected:
  static json asking(const char* type, const std::string& match, json fields = json::object()) {
    fields["match"] = match;
    return request(type, fields);
  }

  // All that a guest hears from trying every seat but the last to be filled, and every class, without the code.
  std::string scouting(const OfferedScenario& offered, const char* seed) {
    Client scout(*this, "Scout");
    const std::string match =
        scout.must(request("create", {{"scenario", offered.full_name()}, {"seed", seed}}))["match"];
    scout.outcome(asking("spectate", match));
    Client player(*this, "Player");
    for (int seat = 0; offered.scenario->seats > 1 && seat < offered.scenario->seats; ++seat) {
      player.must(asking("join", match, {{"seat", seat}}));
      for (const auto* kind : offered.scenario->classes) player.must(request("choose_class", {{"class", kind->name}}));
      player.must(request("view"));
      player.must(request("leave"));
    }
    scout.outcome();
    json heard = scout.heard;
    for (const json& message : player.heard) heard.push_back(message);
    for (json& message : heard) message.erase("match");
    return heard.dump();
  }

  std::string finished(const std::string& scenario) {
    const std::string match = start_both(scenario);
    bo.must(request("resign"));
    return match;
  }

  void lock_recordings() {
    settings.locks.recordings = true;
    restart();
  }
};

TEST_F(Secrets, NoShippedMatchShowsItsSeedBeforeItStarts) {
  for (const char* name : {"arena", "barrage", "deck", "dungeon", "expedition", "primer"}) {
    packs.push_back(content::load_pack(kit::source_path(std::string("server/packs/") + name)));
  }
  restart();
  for (const OfferedScenario& offered : host->library().offered_scenarios()) {
    EXPECT_EQ(scouting(offered, "one"), scouting(offered, "another")) << offered.full_name();
  }
}

TEST_F(Secrets, UnderFogTheWaitingRoomShowsOnlyOnesOwnActor) {
  const std::string match = aki.create("ambush");
  aki.must(asking("join", match, {{"seat", 1}, {"class", "mage"}}));
  const json room = aki.state();
  EXPECT_THAT(room["map"], IsEmpty());
  ASSERT_EQ(room["entities"].size(), 1);
  EXPECT_EQ(room["entities"][0]["kind"], "mage");

  bo.must(asking("join", match, {{"seat", 0}}));
  aki.heard.clear();
  bo.must(request("choose_class", {{"class", "mage"}}));
  EXPECT_THAT(aki.all("snapshot"), IsEmpty());
  EXPECT_THAT(aki.all("update"), IsEmpty());
  EXPECT_EQ(bo.last("snapshot")["state"]["entities"][0]["kind"], "mage");
}

TEST_F(Secrets, TheStartComesAsASnapshotAndThenTheFirstUpdate) {
  const std::string match = aki.start("foggy");
  bo.join(match);
  aki.outcome();
  ASSERT_EQ(aki.heard.size(), 2);
  EXPECT_EQ(aki.heard[0]["state"]["fog"], true);
  EXPECT_EQ(aki.heard[1]["rev"], aki.heard[0]["rev"].get<int>() + 1);
  EXPECT_EQ(aki.heard[1]["events"][0]["event"], "started");
}

TEST_F(Secrets, WhoeverHasSeenEverythingCannotPlayEvenAfterLeavingOrARestart) {
  const std::string match = aki.start("broadcast", {{"public", true}});
  cy.spectate(match);
  EXPECT_EQ(cy.outcome(asking("join", match)), "unauthorized");
  cy.must(request("leave"));
  restart();
  Client again(*this);
  again.resume(cy.token);
  EXPECT_EQ(again.outcome(asking("join", match)), "unauthorized");
  Client(*this, "Di").join(match);
}

TEST_F(Secrets, AQuickMatchDoesNotSeatItsSpectator) {
  const json quick = request("quick_match", {{"scenario", "broadcast"}});
  const std::string match = aki.must(quick)["match"];
  cy.spectate(match);
  EXPECT_NE(cy.must(quick)["match"], match);
}

TEST_F(Secrets, OneForWhomASeatIsKeptCannotSeeEverything) {
  finished("broadcast");
  const std::string next = aki.must(request("rematch"))["match"];
  EXPECT_EQ(bo.outcome(asking("spectate", next)), "unauthorized");
  EXPECT_EQ(bo.must(request("rematch"))["match"], next);
}

TEST_F(Secrets, ARematchsCodeGoesOnlyToThePlayers) {
  const std::string match = finished("pair");
  cy.spectate(match);
  const std::string next = aki.must(request("rematch"))["match"];
  EXPECT_EQ(bo.last("lobby")["rematch"], next);
  EXPECT_EQ(bo.snapshot()["rematch"], next);
  cy.must(request("view"));
  cy.must(asking("watch", match));
  EXPECT_THAT(json(cy.heard).dump(), Not(HasSubstr(next)));
}

TEST_F(Secrets, WithoutRecordingsAStrangerIsShownNothingOfAFinishedMatch) {
  const std::string match = finished("foggy");
  lock_recordings();
  Client stranger(*this, "Stranger");
  EXPECT_EQ(stranger.outcome(asking("watch", match)), "unauthorized");
  EXPECT_EQ(stranger.outcome(asking("watch", match, {{"team", "blue"}})), "unauthorized");
  EXPECT_EQ(stranger.outcome(asking("spectate", match)), "unauthorized");
  EXPECT_THAT(stranger.heard, IsEmpty());
}

TEST_F(Secrets, WithoutRecordingsAPlayerWatchesOnlyTheirTeamsView) {
  const std::string match = finished("foggy");
  lock_recordings();
  Client player = back(bo, match);
  player.must(asking("watch", match));
  EXPECT_THAT(player.last("playback")["teams"], ElementsAre("red"));
  EXPECT_EQ(player.outcome(request("seek", {{"team", "blue"}})), "unauthorized");
  player.must(request("seek", {{"team", ""}, {"step", 1}}));
  EXPECT_EQ(player.outcome(request("fork")), "unauthorized");
  EXPECT_EQ(player.outcome(asking("spectate", match)), "unauthorized");
  for (const json& snapshot : player.all("snapshot")) EXPECT_EQ(snapshot["state"]["team"], "red");
}

TEST_F(Secrets, WithoutRecordingsTheEndShowsSpectatorsNoMoreThanThePlay) {
  const std::string match = start_both("pair");
  lock_recordings();
  Client spectator(*this, "Spectator");
  spectator.spectate(match);
  const json before = spectator.state()["entities"][0];
  back(bo, match).must(request("resign"));
  EXPECT_EQ(spectator.state()["status"], "finished");
  EXPECT_EQ(spectator.state()["entities"][0].size(), before.size());
}

TEST_F(Secrets, UnderLooseTurnsNothingTellsWhereAnUnseenMonsterIs) {
  const auto all_that_is_heard = [&](const char* scenario) {
    Client first(*this, "First");
    Client second(*this, "Second");
    second.join(first.start(scenario, {{"timer", {{"turn_ms", 1000}}}}));
    for (int turn = 0; turn < 30; ++turn) (turn % 3 == 0 ? first : second).act(action::wait());
    json heard = first.all("update");
    for (const json& message : second.all("update")) heard.push_back(message);
    heard.push_back(first.ask(request("hurry", {{"seat", 1}})));
    heard.push_back(second.all("clock"));
    for (json& message : heard) {
      if (message.is_object()) message.erase("match");
    }
    return heard;
  };
  EXPECT_EQ(all_that_is_heard("loose_near"), all_that_is_heard("loose_far"));
}

TEST_F(Secrets, APingReachesOnlyTheTeamAndIsNotStored) {
  const std::string match = start_all("party");
  Client watcher(*this, "Watcher");
  watcher.spectate(match);
  const int commits = journal.commits;
  cy.must(request("ping_cell", {{"at", {3, 0}}}));
  EXPECT_EQ(aki.last("ping_cell"), json({{"type", "ping_cell"}, {"match", match}, {"seat", 2}, {"at", {3, 0}}}));
  EXPECT_THAT(bo.all("ping_cell"), IsEmpty());
  EXPECT_THAT(watcher.all("ping_cell"), IsEmpty());
  EXPECT_EQ(journal.commits, commits);
  EXPECT_EQ(cy.outcome(request("ping_cell", {{"at", {7, 0}}})), "bad_request");
  EXPECT_EQ(watcher.outcome(request("ping_cell", {{"at", {3, 0}}})), "unauthorized");
}

TEST_F(Secrets, ARematchUnderFogShowsNoRivalsClass) {
  const std::string match = aki.create("ambush");
  for (Client* player : {&aki, &bo, &cy})
    player->must(asking("join", match, {{"class", player == &aki ? "" : "mage"}}));
  aki.must(request("resign"));
  aki.heard.clear();
  aki.must(request("rematch"));
  bo.must(request("rematch"));
  aki.outcome();
  EXPECT_THAT(json(aki.heard).dump(), Not(HasSubstr(R"("mage")")));
}

}  // namespace
}  // namespace fray::host
