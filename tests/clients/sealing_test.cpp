#include "app_rig.hpp"

namespace fray::client::ui {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

// Aki's Fox is faster than Bo's Owl. Keys 1, 2 and 3 are Slam, Jab and Switch.
class Sealing : public RoundsRig {
 protected:
  explicit Sealing(std::chrono::milliseconds beat = {}) : aki(paced(creating("bout"), beat)) {}

  void SetUp() override {
    aki.await([&] { return aki.shows_match(); });
    aki.type();
  }

  // Aki hears of the round, but may have yet to see it.
  void play_round(std::u32string_view akis, std::u32string_view bos) {
    aki.type(akis);
    const std::int64_t changes = aki.client()->match().changes;
    bo.type(bos);
    aki.await([&] { return aki.client()->match().changes > changes; });
  }

  Player aki;
  Player bo{paced(joining(aki))};
};

TEST_F(Sealing, AChoiceShowsToItsPlayerWhoMayTakeItBack) {
  EXPECT_EQ(aki.hud().skills.at(1).note, "5 damage, priority +1");
  aki.type(U"2");
  EXPECT_EQ(aki.hud().turn.text, "Waiting for the other side");
  EXPECT_THAT(aki.hud().orders, ElementsAre("sealed: Jab on Owl"));
  EXPECT_EQ(aki.hud().skills.at(1).note, "sealed");
  bo.await([&] { return bo.hud().notice.text == "Aki has chosen."; });
  EXPECT_THAT(texts_of(bo.hud().foes.at(0).whereabouts), ElementsAre("Aki", "has chosen"));

  aki.type(U"1");
  EXPECT_EQ(aki.hud().notice.text, "You have chosen; Backspace takes it back.");
  aki.type(U"\b");
  EXPECT_EQ(aki.hud().turn.text, "Your turn");
  EXPECT_THAT(aki.hud().orders, IsEmpty());
  bo.await([&] { return bo.hud().notice.text.empty(); });
}

TEST_F(Sealing, TheArrowsCompareSkillsAndAClickOnTheBenchSwitches) {
  aki.type(U"j");
  EXPECT_THAT(texts_of(aki.hud().forecast), ElementsAre("Owl: 20 damage, HP 40 → 20."));
  const int bat = aki.hud().bench.at(1).id;
  aki.click_entity(bat);
  aki.click_entity(bat);
  aki.type();
  EXPECT_THAT(aki.hud().orders, ElementsAre("sealed: Switch to Bat"));
  bo.type(U"2");
  aki.await([&] { return aki.match().is_my_turn(); });
  EXPECT_EQ(aki.hud().friends.at(0).name, "Bat");
  EXPECT_EQ(aki.hud().friends.at(0).hp, 10);
}

TEST_F(Sealing, TheFallenIsReplacedFromAListWithEachOnesHp) {
  play_round(U"2", U"1");
  aki.await([&] { return aki.menu().has_value(); });
  ASSERT_TRUE(aki.shows(Menu::Kind::prompt));
  const std::vector<Row> rows = aki.menu()->rows;
  EXPECT_EQ(std::tie(rows.at(0).label, rows.at(0).value), std::tuple("Owl", "40/40 HP"));
  EXPECT_EQ(std::tie(rows.at(1).label, rows.at(1).value), std::tuple("Bat", "15/15 HP"));
  EXPECT_EQ(bo.hud().turn.text, "Waiting for the other side");

  aki.type(U"\x1b");
  EXPECT_FALSE(aki.menu());
  aki.type(U"1");
  aki.pick("Bat");
  aki.await([&] { return aki.match().state.round == 2 && aki.match().is_my_turn(); });
  EXPECT_FALSE(aki.menu());
  EXPECT_EQ(aki.hud().friends.size(), 1);
  EXPECT_EQ(aki.me().kind, "bat");
}

TEST_F(Sealing, ARecordingPlaysRoundByRoundAndAJumpEndsWhatWasBeingShown) {
  play_round(U"2", U"2");
  bo.client()->ask(protocol::request::Resign{});
  Settings settings = paced(as("Cy"), 1h);
  settings.replay = folder.write("bout.fray", bo.client()->ask(protocol::request::Recording{}).ok.text);
  settings.server_program = kit::program_path("fray");
  Player cy(settings);
  cy.await([&] { return cy.hud().turn.text == "The round plays out"; });
  EXPECT_EQ(cy.hud().foes.at(0).hp, 40);
  cy.type({&key::end, 1});
  EXPECT_EQ(cy.match().state.status, "finished");
  cy.type({&key::home, 1});
  EXPECT_EQ(cy.match().state.round, 1);
  EXPECT_THAT(cy.lines(), IsEmpty());
}

class SlowSealing : public Sealing {
 protected:
  SlowSealing() : Sealing(10ms) {}
};

TEST_F(SlowSealing, ARoundIsShownOneActionAfterAnother) {
  play_round(U"1", U"2");
  std::vector<std::pair<int, int>> seen;
  aki.await([&] {
    const std::pair hp{aki.hud().friends.at(0).hp, aki.hud().foes.at(0).hp};
    if (seen.empty() || seen.back() != hp) seen.push_back(hp);
    return aki.match().is_my_turn();
  });
  EXPECT_THAT(seen, ElementsAre(std::pair(20, 40), std::pair(15, 40), std::pair(15, 20)));
  EXPECT_THAT(aki.lines(), Contains("Bo's Owl uses Jab on your Fox."));
}

TEST_F(SlowSealing, WhoeverIsSwitchedInIsOnTheFieldBeforeItIsHit) {
  play_round(U"3\n", U"2");
  std::set<std::pair<std::string, int>> seen;
  aki.await([&] {
    seen.emplace(aki.hud().friends.at(0).name, aki.hud().friends.at(0).hp);
    return aki.match().is_my_turn();
  });
  EXPECT_THAT(seen, testing::IsSupersetOf({std::pair<std::string, int>("Owl", 40), {"Owl", 35}}));
}

class EndlessSealing : public Sealing {
 protected:
  EndlessSealing() : Sealing(1h) {}
};

TEST_F(EndlessSealing, AKeyThatSkipsTheRoundSealsNothing) {
  play_round(U"2", U"2");
  aki.await([&] { return aki.client()->match().is_my_turn(); });
  EXPECT_EQ(aki.hud().turn.text, "The round plays out");
  aki.type(U"1");
  EXPECT_EQ(aki.hud().turn.text, "Your turn");
  EXPECT_EQ(aki.hud().foes.at(0).hp, 35);
}

}  // namespace
}  // namespace fray::client::ui
