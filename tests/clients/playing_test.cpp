#include <set>

#include "app_rig.hpp"

namespace fray::client::ui {
namespace {

using protocol::Cell;
using testing::_;
using testing::Contains;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::IsEmpty;

using Playing = AppRig;

TEST_F(Playing, ASkillKeyTwiceInOneBurstCastsAndThenCancels) {
  Player aki(creating("omen"));
  aki.type(U"212");
  EXPECT_THAT(aki.lines(), Contains("You cancel pact."));
  EXPECT_THAT(aki.hud().ledgers.at(0).rows, ElementsAre(FieldsAre("Mend", 25, 0, 30, "", aki.me().id, 0)));
  EXPECT_EQ(aki.hud().skills.at(0).state, Slot::State::cancellable);
}

TEST_F(Playing, TheCancelKeyTakesTheLatestSkillAlsoAfterARestart) {
  Settings again = as("Aki");
  {
    Player before(creating("omen"));
    before.type(U"21");
    again.join = before.match().code;
  }
  Player after(again);
  after.type(U"c");
  EXPECT_THAT(after.lines(), ElementsAre("You cancel mend."));
  after.type(U"cc");
  EXPECT_EQ(after.hud().notice.text, "There is nothing to cancel.");
}

TEST_F(Playing, TheAreaShownIsTheAreaHit) {
  for (const Key skill : {U'1', U'2', U'3'}) {
    for (const Cell aim : {Cell{3, 1}, Cell{5, 2}, Cell{6, 5}, Cell{2, 4}, Cell{2, 1}}) {
      Player aki(creating("crowd"));
      aki.press(skill);
      aki.hover(aim);
      aki.type();
      std::set<Cell> shown = cells_where(*aki.board(), [](Marks marks) { return marks.area; });
      shown.erase(aki.me().cell());
      aki.click(aim);
      aki.type();
      std::set<Cell> hit;
      for (const protocol::Entity& entity : aki.match().state.entities) {
        if (entity.hp < entity.max_hp) hit.insert(entity.cell());
      }
      EXPECT_FALSE(hit.empty());
      EXPECT_EQ(shown, hit) << "skill " << name_of(skill) << " at " << aim[0] << ',' << aim[1];
    }
  }
}

TEST_F(Playing, AimingCanBeLeftAndACoolingSkillSaysSo) {
  Player aki(creating("crowd"));
  aki.type(U"1");
  EXPECT_TRUE(aki.board()->marks_at({6, 3}).range);
  aki.type(U"\x1b");
  EXPECT_FALSE(aki.board()->cursor);
  aki.type(U"1\n1");
  EXPECT_EQ(aki.hud().notice.text, "That skill is cooling down.");
  EXPECT_EQ(aki.hud().skills.at(0).cooldown, 2);
}

TEST_F(Playing, AnEnemysWindUpMarksWhereItWillLand) {
  Player aki(creating("omen"));
  const std::set<Cell> danger = cells_where(*aki.board(), [](Marks marks) { return marks.danger; });
  EXPECT_EQ(danger.size(), 9);
  EXPECT_TRUE(danger.contains(aki.me().cell()));
  aki.type(U"...");
  EXPECT_THAT(aki.lines(), Contains("Meteor hurts you for 3."));
}

TEST_F(Playing, AWindUpInADirectionMarksItsWholeRange) {
  Player aki(creating("shore"));
  aki.type(U"1l\n");
  EXPECT_THAT(cells_where(*aki.board(), [](Marks marks) { return marks.friendly_windup; }),
              ElementsAre(Cell{1, 0}, Cell{2, 0}, Cell{3, 0}, Cell{4, 0}));
  aki.type(U"...");
  EXPECT_THAT(aki.lines(), Contains("Your harpoon goes off."));
}

TEST_F(Playing, AChoiceOpensByItselfStraightAfterAShop) {
  Player aki(creating("bazaar"));
  aki.type(U"al");
  ASSERT_TRUE(aki.shows(Menu::Kind::prompt));
  EXPECT_EQ(aki.hud().notice.text, "");
  aki.type(U"\x1bl");
  EXPECT_EQ(aki.menu().value().title.text, "A boon");
  EXPECT_THAT(aki.lines(), testing::IsSupersetOf({"You use the potion.", "You take the tome."}));
}

TEST_F(Playing, TheOutcomeTellsTheFatalBlowAndListsTheWinnersFirst) {
  Player aki(creating("joust"));
  Player bo(joining(aki));
  bo.type(U"hh");
  aki.await([&] { return aki.shows_match(); });
  aki.type(U"l.");
  const Menu outcome = aki.menu().value();
  EXPECT_EQ(outcome.text.at(0).text, "Bo hits you for 10. You died.");
  EXPECT_EQ(outcome.rows.at(0).label, "Team red");
  EXPECT_EQ(outcome.rows.at(1).label, "Bo");
}

TEST_F(Playing, ResigningIsNotToldAsADeathOrAsRefusedOrders) {
  Player aki(creating("joust"));
  Player bo(joining(aki));
  bo.type(U"h\x1bRy");
  bo.await([&] { return bo.shows(Menu::Kind::outcome); });
  const auto lines = bo.lines();
  EXPECT_THAT(std::vector(lines.end() - 2, lines.end()), ElementsAre("You resign.", "Team blue wins by resignation."));
  EXPECT_EQ(bo.menu().value().rows.at(3).value, "resigned");
}

TEST_F(Playing, TheLogOpensWithTheGoalAndAPlayerWhoAwaitsAContinueCanGiveUp) {
  Player aki(creating("pit"));
  EXPECT_THAT(aki.lines(), Contains("Nobody leaves."));
  aki.type(U".");
  ASSERT_TRUE(aki.shows(Menu::Kind::death));
  EXPECT_EQ(aki.menu()->text.at(0).text, "The brute hits you for 1.");
  aki.pick("Give up");
  EXPECT_EQ(aki.menu().value().title.text, "Defeat");
}

TEST_F(Playing, AClickOnAnyHerosSkillSelectsThatHeroAndCastsOrCancels) {
  Player aki(creating("party"));
  const int second = aki.hud().friends.at(1).id;
  for (const char* note : {"cancel", "free"}) {
    aki.use_slot(second, 1);
    aki.type();
    EXPECT_EQ(aki.hud().friends.at(1).skills.at(1).note, note);
    EXPECT_TRUE(aki.hud().friends.at(1).selected);
  }
}

TEST_F(Playing, ADungeonIsWalkedFromItemAndShopThroughDoorAndStairsToTheGoal) {
  Player aki(creating("crypt"));
  aki.type(U"l");
  EXPECT_EQ(aki.hud().notice.text, "Potion: press g to pick it up.");
  aki.type(U"gl");
  ASSERT_TRUE(aki.shows(Menu::Kind::prompt));
  aki.type(U"\n");
  EXPECT_FALSE(aki.menu()->rows.at(0).enabled);
  EXPECT_EQ(aki.hud().items.at(0).cost, "×2");
  aki.type(U"\x1bid");
  EXPECT_EQ(aki.hud().items.at(0).cost, "×1");
  aki.type(U"\x1b");
  aki.type(U">");
  while (aki.menu()) aki.type(U"\x1b");
  aki.type(U"lllll");
  const Cell start = aki.board()->floor.at;
  EXPECT_EQ(terrain_at(aki.match().state, start), Terrain::floor);
  EXPECT_FALSE(aki.board()->marks_at(start).visible);
  aki.type(U">>");
  EXPECT_EQ(aki.hud().progress, "Floor 2 of 2");
  aki.type(U"xll\n");
  EXPECT_EQ(aki.menu().value().title.text, "Victory");
}

TEST_F(Playing, ACommandOutOfTurnIsQueuedShownAndCanBeWithdrawn) {
  Player aki(creating("joust"));
  Player bo(joining(aki));
  bo.type(U"h");
  EXPECT_THAT(bo.hud().orders, ElementsAre("move west"));
  bo.type(U"\b");
  EXPECT_THAT(bo.hud().orders, IsEmpty());
  bo.type(U"kkkk");
  EXPECT_EQ(bo.hud().orders.size(), 3);
  aki.await([&] { return aki.shows_match(); });
  aki.type(U".");
  bo.await([&] { return bo.match().is_my_turn(); });
  EXPECT_EQ(bo.lines().back(), "You could not move north: a wall is in the way. (×3)");
}

TEST_F(Playing, APartyCastsWithSeveralHeroesOnOneLedgerAndCancelsAnyRow) {
  Player aki(creating("party"));
  aki.type(U"2\t21");
  const Hud hud = aki.hud();
  ASSERT_EQ(hud.ledgers.size(), 1);
  EXPECT_FALSE(aki.board());
  EXPECT_THAT(hud.pools, ElementsAre(FieldsAre(FieldsAre("Party", 60, 60), true)));
  aki.cancel(hud.ledgers[0].rows.at(0).actor, hud.ledgers[0].rows.at(0).slot);
  aki.type();
  EXPECT_THAT(aki.hud().ledgers.at(0).rows,
              ElementsAre(FieldsAre("Pact", -7, -7, 53, _, _, _), FieldsAre("Mend", 25, 7, 60, _, _, _)));

  aki.type(U"f\t\n");
  EXPECT_EQ(aki.hud().foes.at(1).hp, 20);
  EXPECT_TRUE(aki.hud().friends.at(0).selected);
  aki.type(U"e");
  EXPECT_THAT(aki.hud().ledgers.at(0).rows, IsEmpty());
}

TEST_F(Playing, InRealTimeHeldKeysMoveAndFireTogether) {
  Settings settings = creating("sky");
  settings.tells_held_keys = true;
  Player aki(settings);
  aki.hold(key::right, true);
  aki.hold(U'1', true);
  aki.await([&] { return aki.shows(Menu::Kind::outcome); });
  EXPECT_EQ(aki.me().cell(), (Cell{2, 3}));
  EXPECT_THAT(aki.take_cues(), Contains(testing::Field(&Cue::kind, Cue::Kind::hurt)));
}

TEST_F(Playing, WithoutKeyReleasesASkillSwitchesOnAndOff) {
  Player aki(creating("sky"));
  aki.type(U"1");
  aki.await([&] { return aki.hud().skills.at(0).state == Slot::State::held; });
  EXPECT_TRUE(aki.is_moving());
  aki.type(U"1p");
  EXPECT_THAT(aki.hud().orders, IsEmpty());
  EXPECT_EQ(aki.hud().turn.text, "Paused");
  EXPECT_FALSE(aki.is_moving());
}

}  // namespace
}  // namespace fray::client::ui
