#include "app_rig.hpp"
#include "slow_link.hpp"

namespace fray::client::ui {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

using Belongings = AppRig;

std::vector<std::string> titles_of(const std::vector<Slot>& slots) {
  std::vector<std::string> titles;
  titles.reserve(slots.size());
  for (const Slot& slot : slots) titles.push_back(slot.title);
  return titles;
}

std::vector<Slot> cards_of(const Player& player) { return player.hud().hand.value().cards; }

// Moves the selection of the open dialog to the row with that label and value.
void select(Player& player, std::string_view label, std::string_view value = "") {
  const std::vector<Row> rows = player.menu().value().rows;
  const auto row =
      std::ranges::find_if(rows, [&](const Row& one) { return one.label == label && one.value.starts_with(value); });
  ASSERT_NE(row, rows.end()) << label;
  player.select(static_cast<int>(row - rows.begin()));
}

TEST_F(Belongings, AHandPilesRelicsAndVariablesAreAllShown) {
  Player aki(creating("cards"));
  aki.type();
  const Hud hud = aki.hud();
  EXPECT_THAT(titles_of(cards_of(aki)), ElementsAre("Jab", "Jab", "Feint", "Breathe", "Finisher"));
  const Slot jab = cards_of(aki).at(0);
  EXPECT_EQ(std::tie(jab.key, jab.price, jab.text, jab.gist.text), std::tuple(U'1', "1", "Deal 6 damage.", "6 damage"));
  EXPECT_THAT(hud.hand->purse, ElementsAre(testing::FieldsAre("Energy", 3, 3)));
  ASSERT_EQ(hud.piles.size(), 2);
  EXPECT_EQ(std::tie(hud.piles[0].title, hud.piles[0].count, hud.piles[0].hidden), std::tuple("Deck", 2, true));
  EXPECT_THAT(titles_of(hud.equipment.at(0).items), ElementsAre("Tally stone (Blows 0)"));
  EXPECT_THAT(hud.variables, ElementsAre("Weather: rain"));
  EXPECT_THAT(texts_of(hud.foes.at(0).variables), ElementsAre("Intent: croak"));
}

TEST_F(Belongings, ACardWithOneTargetIsOneKey) {
  Player aki(creating("last_card"));
  aki.type(U"11");
  EXPECT_EQ(aki.menu().value().title.text, "Victory");
}

TEST_F(Belongings, ACardIsAimedAndTheLedgerAndTheNextCardTellOfItsModifier) {
  Player aki(creating("cards"));
  aki.type(U"3\t\n");
  EXPECT_EQ(cards_of(aki).at(0).gist.text, "6–12 damage");
  aki.type(U"1\t");
  EXPECT_THAT(texts_of(aki.hud().forecast), ElementsAre("Golem: 12 damage."));
  aki.type(U"1");
  EXPECT_EQ(aki.lines().back(), "Jab hurts the golem for 12 (Exposed).");
  EXPECT_THAT(aki.lines(), Contains("You play Jab."));
  EXPECT_EQ(aki.hud().ledgers.back().rows.at(0).note, "Exposed → 12");
}

TEST_F(Belongings, AGreyedCardSaysWhyInThePacksWords) {
  Player aki(creating("cards"));
  aki.type(U"h");
  EXPECT_EQ(cards_of(aki).at(4).state, Slot::State::unavailable);
  EXPECT_THAT(texts_of(aki.hud().forecast), ElementsAre("Play two attacks first."));
  aki.type(
      U"\x1b"
      U"5");
  EXPECT_EQ(aki.hud().notice.text, "Play two attacks first.");
  aki.type(U"1\t\n1\t\n");
  EXPECT_EQ(cards_of(aki).at(2).state, Slot::State::ready);
}

TEST_F(Belongings, OnceTheHandHasBeenPreviewedAimingACardTakesNoRoundTrip) {
  SlowLink link(server.address());
  Settings settings = creating("cards");
  settings.address = link.address();
  Player aki(settings);
  aki.type();
  link.hold();
  aki.press(U'2');
  EXPECT_THAT(texts_of(aki.hud().forecast), ElementsAre("Toad: 6 damage."));
  aki.press(key::tab);
  EXPECT_THAT(texts_of(aki.hud().forecast), ElementsAre("Golem: 6 damage."));
  aki.press(key::enter);
  aki.await([&] { return !link.waiting().empty(); });
  EXPECT_THAT(link.waiting(), ElementsAre(HasSubstr("command")));
}

TEST_F(Belongings, WithoutWaitingSpaceEndsTheTurnAndANewHandTakesFewLines) {
  Player aki(creating("cards"));
  aki.type();
  const std::size_t before = aki.lines().size();
  aki.type(U" ");
  const std::vector<std::string> lines = aki.lines();
  EXPECT_THAT(std::vector(lines.begin() + static_cast<int>(before), lines.end()),
              ElementsAre("You move Jab ×2, Feint, Breathe and Finisher from Hand to Discard.",
                          "Your Deck is shuffled.", testing::StartsWith("You draw Jab ×")));
  EXPECT_EQ(cards_of(aki).size(), 5);
}

TEST_F(Belongings, APileOpensUnlessItIsFaceDown) {
  Player aki(creating("cards"));
  aki.type(U"4D");
  aki.pick("Discard");
  EXPECT_EQ(aki.menu().value().rows.at(0).label, "Breathe");
  aki.type(U"\x1b");
  aki.pick("Deck");
  EXPECT_EQ(aki.menu().value().title.text, "Deck (2)");
  EXPECT_THAT(aki.menu()->rows, IsEmpty());
}

TEST_F(Belongings, TheInventoryEquipsAndTakesOff) {
  Player aki(creating("armoury"));
  aki.type(U"i");
  aki.pick("Sword");
  EXPECT_THAT(titles_of(aki.hud().equipment.at(0).items), ElementsAre("Sword"));
  aki.type(U"i");
  select(aki, "Sword");
  aki.type(U"e");
  EXPECT_THAT(aki.hud().equipment.at(0).items, IsEmpty());
  EXPECT_THAT(aki.lines(), testing::IsSupersetOf({"You equip Sword.", "You take off Sword."}));
}

TEST_F(Belongings, OfTwoWandsTheChosenOneIsUsedGivenOrDropped) {
  Player aki(creating("armoury"));
  const auto notes = [&] {
    std::vector<std::string> all;
    for (const Slot& item : aki.hud().items) all.push_back(item.note);
    return all;
  };
  aki.type(U"i");
  select(aki, "Wand", "Charges 7");
  aki.type(U"\n\n");
  EXPECT_THAT(notes(), UnorderedElementsAre("×1", "Charges 3", "Charges 6"));
  aki.type(U"i");
  select(aki, "Wand", "Charges 6");
  aki.type(U"g");
  EXPECT_THAT(notes(), UnorderedElementsAre("×1", "Charges 3"));
  aki.type(U"i");
  select(aki, "Wand");
  aki.type(U"dx");
  EXPECT_THAT(notes(), ElementsAre("×1"));
  EXPECT_THAT(texts_of(aki.hud().look), Contains("Charges 3"));
}

TEST_F(Belongings, AConditionOnTheTargetOrTheCasterIsToldInThePacksWords) {
  Player aki(creating("armoury"));
  aki.type(U"1");
  EXPECT_THAT(texts_of(aki.hud().forecast), ElementsAre("Toad: 7–10 damage, may kill."));
  aki.type(U"l\n");
  EXPECT_EQ(aki.hud().notice.text, "Stone does not burn.");
  aki.type(
      U"\x1b"
      U"21");
  EXPECT_EQ(aki.hud().skills.at(0).state, Slot::State::unavailable);
  EXPECT_EQ(aki.hud().notice.text, "You are hushed.");
}

TEST_F(Belongings, AnActorInReserveIsOnTheBenchAndNotOnTheMap) {
  Player aki(creating("bench"));
  const auto on_map = [&] {
    std::vector<std::string> kinds;
    const Board board = aki.board().value();
    std::ranges::transform(board.entities, std::back_inserter(kinds), &protocol::Entity::kind);
    return kinds;
  };
  EXPECT_THAT(on_map(), UnorderedElementsAre("fox", "golem"));
  EXPECT_EQ(aki.hud().bench.at(0).name, "Owl");
  aki.type(U"1");
  EXPECT_TRUE(aki.hud().bench.at(0).targeted);
  aki.type(U"\n");
  EXPECT_THAT(on_map(), UnorderedElementsAre("owl", "golem"));
  EXPECT_EQ(aki.hud().bench.at(0).name, "Fox");
  EXPECT_EQ(aki.board()->mine, aki.me().id);
  EXPECT_EQ(aki.me().kind, "owl");
}

}  // namespace
}  // namespace fray::client::ui
