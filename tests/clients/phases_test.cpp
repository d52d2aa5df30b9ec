#include "app_rig.hpp"
#include "fray/client/geometry.hpp"
#include "slow_link.hpp"

namespace fray::client::ui {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

std::set<Cell> reach_of(const Player& player) {
  return cells_where(*player.board(), [](Marks marks) { return marks.reach; });
}

std::set<Cell> threat_of(const Player& player) {
  return cells_where(*player.board(), [](Marks marks) { return marks.threat; });
}

const protocol::Entity& the(const Player& player, std::string_view kind) {
  return *std::ranges::find(player.match().state.entities, kind, &protocol::Entity::kind);
}

using Phases = RoundsRig;

TEST_F(Phases, TheCursorShowsTheReachThePathAndTheTerrain) {
  Player aki(paced(creating("field")));
  aki.type();
  EXPECT_EQ(aki.hud().progress, "Round 1 · 2 to act");
  EXPECT_THAT(reach_of(aki), UnorderedElementsAre(Cell{1, 0}, Cell{0, 1}, Cell{1, 1}, Cell{2, 1}, Cell{1, 2}));
  aki.type(U"l");
  EXPECT_EQ(aki.hud().ground, "Forest: cost 3. Slow going.");
  EXPECT_EQ(glyph_at(aki.match().state, {1, 0}).color, (Rgb{0, 0xaa, 0}));
  aki.type(U"lj");
  EXPECT_THAT(cells_where(*aki.board(), [](Marks marks) { return marks.path; }),
              ElementsAre(Cell{0, 1}, Cell{1, 1}, Cell{2, 1}));
  EXPECT_EQ(the(aki, "knight").cell(), (Cell{0, 0}));
}

TEST_F(Phases, AMarchIsUndoneByEscapeBackspaceOrC) {
  Player aki(paced(creating("field")));
  for (const Key undo : {key::escape, key::backspace, key::cancel}) {
    aki.type(U"jl\n");
    EXPECT_EQ(the(aki, "knight").cell(), (Cell{1, 1}));
    EXPECT_THAT(aki.hud().hints, Contains(testing::Field(&Hint::meaning, "undo move")));
    aki.type({&undo, 1});
    EXPECT_EQ(the(aki, "knight").cell(), (Cell{0, 0}));
    EXPECT_FALSE(aki.menu());
  }
}

TEST_F(Phases, ABlowIsForecastForBothSidesAndWaitsForAConfirmation) {
  Player aki(paced(creating("field")));
  aki.type(U"jll\nf");
  ASSERT_TRUE(aki.is_aiming());
  const std::vector<Combatant> clash = aki.hud().clash;
  ASSERT_EQ(clash.size(), 2);
  EXPECT_EQ(std::tie(clash[0].hp, clash[0].damage, clash[0].hit), std::tuple("30 → 25", "8", "100%"));
  EXPECT_EQ(std::tie(clash[1].hp, clash[1].damage), std::tuple("14 → 6", "5"));
  EXPECT_EQ(the(aki, "guard").hp, 14);
  aki.type(U"\n");
  EXPECT_EQ(the(aki, "guard").hp, 6);
  EXPECT_THAT(aki.board()->done, ElementsAre(the(aki, "knight").id));
  EXPECT_EQ(aki.board()->mine, the(aki, "archer").id);
}

TEST_F(Phases, ThePointerPicksAnyActorAndStrikesFromAfar) {
  Player aki(paced(creating("field")));
  for (const Cell cell : {Cell{0, 2}, Cell{2, 2}, Cell{3, 1}}) aki.click(cell);
  aki.type();
  EXPECT_EQ(aki.hud().clash.at(1).damage, "");
  aki.click({3, 1});
  aki.type();
  EXPECT_EQ(the(aki, "guard").hp, 8);
  aki.click({2, 2});
  aki.click({1, 2});
  aki.type();
  EXPECT_EQ(aki.hud().notice.text, "Archer has acted in this phase.");
}

TEST_F(Phases, EnterOnTheSelectedActorListsWhatItCanDo) {
  Player aki(paced(creating("field")));
  aki.type(U"\n");
  aki.pick("Wait");
  EXPECT_TRUE(aki.hud().friends.at(0).done);
  EXPECT_FALSE(aki.hud().friends.at(1).done);
}

TEST_F(Phases, ThreatShowsForTheEnemyUnderTheCursorOrForAll) {
  Player aki(paced(creating("field")));
  aki.type();
  EXPECT_THAT(threat_of(aki), IsEmpty());
  aki.hover(Cell{9, 1});
  EXPECT_TRUE(threat_of(aki).contains({6, 1}));
  EXPECT_FALSE(threat_of(aki).contains({5, 1}));
  EXPECT_TRUE(aki.board()->marks_at({7, 1}).foe_reach);
  EXPECT_FALSE(threat_of(aki).contains({2, 1}));
  aki.hover(Cell{0, 0});
  aki.type(U"E");
  EXPECT_THAT(threat_of(aki), testing::IsSupersetOf({Cell{6, 1}, Cell{2, 1}}));
  aki.type(U"E");
  EXPECT_THAT(threat_of(aki), IsEmpty());
}

TEST_F(Phases, OnceTheAnswersHaveComeTheCursorAsksForNothing) {
  SlowLink link(server.address());
  Settings settings = paced(creating("field"));
  settings.address = link.address();
  Player aki(settings);
  aki.type(U"\t");
  link.hold();
  for (const Cell cell : reach_of(aki)) {
    aki.hover(cell);
    EXPECT_TRUE(aki.board()->marks_at(cell).path);
  }
  aki.hover(Cell{9, 1});
  EXPECT_FALSE(threat_of(aki).empty());
  EXPECT_FALSE(aki.awaits_preview());
  EXPECT_THAT(link.waiting(), IsEmpty());
}

TEST_F(Phases, AMarchIsShownCellByCell) {
  Player aki(paced(creating("field"), 30ms));
  for (const Key key : {U'j', U'l', U'l', key::enter}) aki.press(key);
  std::vector<Cell> way{{0, 0}};
  aki.await([&] {
    if (way.back() != the(aki, "knight").cell()) way.push_back(the(aki, "knight").cell());
    return way.back() == Cell{2, 1};
  });
  EXPECT_THAT(way, ElementsAre(Cell{0, 0}, Cell{0, 1}, Cell{1, 1}, Cell{2, 1}));
}

TEST_F(Phases, TheEnemysPhaseHasABannerAndEnterSkipsIt) {
  Player aki(paced(creating("field"), 1h));
  aki.type(U"e");
  EXPECT_EQ(aki.menu().value().text.at(0).text, "Yet to act: Knight and Archer.");
  aki.type(U"e");
  aki.await([&] { return aki.client()->match().state.round == 2 && aki.client()->match().is_my_turn(); });
  EXPECT_EQ(aki.hud().herald.value().title.text, "Enemy phase");
  EXPECT_EQ(aki.hud().turn.text, "Enemy phase");
  EXPECT_EQ(the(aki, "wolf").cell(), (Cell{9, 1}));
  aki.type(U"\n");
  EXPECT_EQ(aki.hud().progress, "Round 2 · 2 to act");
  EXPECT_NE(the(aki, "wolf").cell(), (Cell{9, 1}));
  EXPECT_EQ(aki.lines().back(), "Round 2: your phase.");
  EXPECT_FALSE(aki.menu());
}

TEST_F(Phases, TerrainThatChangesAndHurtsIsTold) {
  Player aki(paced(creating("field")));
  aki.type(U"\t1");
  aki.click({0, 0});
  aki.type(U".");
  aki.await([&] { return aki.match().state.round == 2 && aki.match().is_my_turn(); });
  EXPECT_EQ(glyph_at(aki.match().state, {0, 0}).text, "L");
  EXPECT_THAT(aki.lines(), testing::IsSupersetOf({"The ground turns to lava.", "The lava hurts Knight for 2."}));
}

TEST_F(Phases, TeammatesActAtOnceAndWaitOnlyAtTheEnd) {
  Player aki(paced(creating("allies")));
  Player bo(paced(joining(aki)));
  aki.await([&] { return aki.shows_match(); });
  aki.type(U"ll");
  bo.type(U"l\n.");
  EXPECT_EQ(bo.hud().turn.text, "Waiting for Aki");
  aki.await([&] { return !aki.board()->done.empty(); });
  EXPECT_EQ(aki.board()->cursor, (Cell{2, 0}));
  bo.type(U".");
  EXPECT_THAT(bo.hud().orders, IsEmpty());
  aki.type(U"\n.");
  bo.await([&] { return bo.match().is_my_turn(); });
  EXPECT_EQ(the(bo, "knight").cell(), (Cell{2, 0}));
}

TEST_F(Phases, AnActorThatMarchesHasTheCursorInOtherModesToo) {
  Player aki(paced(creating("mist")));
  aki.type(U"ll\n");
  EXPECT_EQ(aki.me().cell(), (Cell{2, 0}));

  Player bo(paced(creating("plot")));
  bo.type(U"ll\n");
  EXPECT_THAT(bo.hud().orders, ElementsAre("sealed: march"));
  EXPECT_TRUE(bo.board()->marks_at({2, 0}).destination);
  EXPECT_THAT(bo.board()->done, ElementsAre(the(bo, "knight").id));
  bo.type(U"l\n");
  bo.await([&] { return bo.match().state.round == 2; });
  EXPECT_EQ(the(bo, "knight").cell(), (Cell{2, 0}));
  EXPECT_EQ(the(bo, "archer").cell(), (Cell{1, 1}));
}

TEST_F(Phases, WithFourDirectionsNoKeyOrClickAsksForADiagonal) {
  Player aki(creating("garden"));
  aki.type(U"y");
  EXPECT_EQ(aki.hud().notice.text, "This battle has no diagonals.");
  aki.click({3, 3});
  aki.await([&] { return aki.me().cell() == Cell{3, 3}; });
  aki.type(U"4n\n");
  EXPECT_THAT(aki.lines().back(), HasSubstr("You cast dart"));
}

TEST_F(Phases, TheLibrarysGeometryKnowsThePacksTerrainAndFourDirections) {
  Player aki(creating("garden"));
  for (const char32_t* walk : {U"", U"k", U"k", U"hjj"}) {
    aki.type(walk);
    expect_geometry_of_previews(*aki.client(), 4);
  }
}

}  // namespace
}  // namespace fray::client::ui
