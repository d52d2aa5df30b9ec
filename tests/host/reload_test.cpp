#include <gmock/gmock.h>

#include "drills.hpp"
#include "fray/host/match/retention.hpp"

namespace fray::host {
namespace {

using namespace std::chrono_literals;

class Reloading : public Drills {
 protected:
  // With a JSON merge patch.
  void reload(const json& changes) {
    json pack = json::parse(drills_pack()->files.at("pack.json"));
    pack.merge_patch(changes);
    host->library().replace(packs = {content::load_pack({{"pack.json", pack.dump()}}, "drills")});
  }

  static int hp_of(Client& player) { return player.state()["entities"][0]["hp"]; }

  const json stronger{{"actors", {{"knight", {{"hp", 99}}}}}};
  const json without_pair{{"scenarios", {{"pair", nullptr}}}};
  const json quick = request("quick_match", {{"scenario", "pair"}});
};

TEST_F(Reloading, ARematchHasTheCurrentPackAndItsTimer) {
  const std::string match = start_both("timed");
  bo.must(request("resign"));
  reload({{"actors", stronger["actors"]}, {"scenarios", {{"timed", {{"timer", {{"turn_seconds", 7}}}}}}}});
  aki.must(request("rematch"));
  bo.must(request("rematch"));
  EXPECT_EQ(hp_of(aki), 99);
  EXPECT_EQ(aki.snapshot()["clock"]["turn_ms"], 7000);
  EXPECT_TRUE(verifies(match));
}

TEST_F(Reloading, ARematchFollowsAChangedNumberOfSeats) {
  start_both("pair");
  bo.must(request("resign"));
  reload(
      {{"scenarios",
        {{"pair",
          {{"victory", "none"}, {"spawns", {{{"actor", "mage"}, {"team", "blue"}, {"at", {0, 0}}, {"seat", 0}}}}}}}}});
  aki.must(request("rematch"));
  EXPECT_EQ(aki.state()["status"], "running");
  EXPECT_EQ(bo.outcome(request("rematch")), "match_full");
}

TEST_F(Reloading, ARematchIsRefusedASetupThatThePackNoLongerTakes) {
  aki.start("horde", {{"setup", {{"spawns", {{{"actor", "mage"}, {"team", "red"}}}}}}});
  aki.must(request("resign"));
  reload({{"scenarios", {{"horde", {{"player_setup", false}}}}}});
  EXPECT_EQ(aki.outcome(request("rematch")), "unauthorized");
  reload({{"actors", {{"mage", nullptr}}}, {"scenarios", {{"party", nullptr}, {"ambush", nullptr}}}});
  EXPECT_EQ(aki.outcome(request("rematch")), "bad_request");
  EXPECT_FALSE(aki.snapshot().contains("rematch"));
}

TEST_F(Reloading, AWithdrawnScenarioHasNoRematchAndNoFork) {
  const std::string match = start_both("pair");
  bo.must(request("resign"));
  reload(without_pair);
  EXPECT_EQ(aki.outcome(request("rematch")), "not_found");
  EXPECT_EQ(aki.outcome(quick), "not_found");
  aki.must(request("watch", {{"match", match}}));
  EXPECT_EQ(aki.outcome(request("fork")), "not_found");
}

TEST_F(Reloading, AQuickMatchHasTheCurrentPackAndThoseWhoWaitedInAnOldOneAreTold) {
  const std::string old = aki.must(quick)["match"];
  reload(stronger);
  const std::string next = bo.must(quick)["match"];
  EXPECT_NE(next, old);
  EXPECT_EQ(hp_of(bo), 99);
  EXPECT_EQ(aki.state()["status"], "finished");
  EXPECT_EQ(aki.must(quick)["match"], next);
}

TEST_F(Reloading, AQuickMatchPassesByAnOldMatchThatFriendsCanStillJoin) {
  const std::string old = aki.must(request("create", {{"scenario", "pair"}, {"public", true}}))["match"];
  aki.join(old);
  reload(stronger);
  EXPECT_NE(bo.must(quick)["match"], old);
  cy.join(old);
  EXPECT_EQ(hp_of(cy), 1'000'000);
}

class Abandoning : public Drills {
 protected:
  Abandoning() {
    journal.stored = store::make_memory_store([this] { return loops[0].now(); });
  }

  std::size_t in_lobby() { return cy.must(request("matches"))["matches"].size(); }
};

TEST_F(Abandoning, AMatchLeavesTheLobbyWhenNobodyIsThereAndReturnsWithItsPlayer) {
  const std::string match = aki.start("pair", {{"public", true}});
  pass(4 * abandoned_after, 10s);
  EXPECT_EQ(in_lobby(), 1);
  aki.drop();
  pass(abandoned_after + 2min, 10s);
  EXPECT_EQ(in_lobby(), 0);
  const Client again = back(aki, match);
  EXPECT_EQ(in_lobby(), 1);
}

}  // namespace
}  // namespace fray::host
