#include <gtest/gtest.h>

#include "fray/client/keys.hpp"
#include "fray/client/model.hpp"
#include "fray/client/narration.hpp"

namespace fray::client {
namespace {

using namespace protocol::event;
using protocol::Action;
using protocol::Entity;
using protocol::Factor;

constexpr int me = 1;
constexpr int ally = 2;
constexpr int rat = 5;

Match cellar() {
  const Entity cleric{.id = me,
                      .title = "cleric",
                      .team = "blue",
                      .seat = 0,
                      .alive = true,
                      .skills = {{.name = "mend", .title = "mend", .cancellable = true},
                                 {.name = "pact", .title = "Blood Pact", .cancellable = true},
                                 {.name = "scald", .title = "scald"}},
                      .items = {{.name = "red_potion", .title = "red potion", .count = 1}}};
  return {.seat = 0,
          .players = {{0, "Aki"}, {1, "bo {} %s"}},
          .state = {.status = "running",
                    .turn = protocol::Turn{0, me},
                    .entities = {cleric,
                                 {.id = ally, .title = "cleric", .team = "blue", .seat = 1, .alive = true},
                                 {.id = rat, .title = "rat", .team = "vermin", .alive = true}}}};
}

std::vector<int> ids_of(const protocol::State& state) {
  std::vector<int> ids;
  ids.reserve(state.entities.size());
  for (const Entity& entity : state.entities) ids.push_back(entity.id);
  return ids;
}

TEST(Model, KeepsEntitiesInIdOrderAsTheyComeAndGo) {
  protocol::State state = cellar().state;
  client::apply(state, Spawned{{.id = 3}});
  client::apply(state, Removed{ally});
  EXPECT_EQ(ids_of(state), (std::vector{me, 3, rat}));
}

TEST(Model, SkipsEventsAboutWhatItDoesNotKnow) {
  protocol::State state = cellar().state;
  for (const protocol::Event& event :
       std::vector<protocol::Event>{Died{4}, Removed{4}, Cast{me, 9}, Cast{me, -1}, Used{me, "sword"}}) {
    client::apply(state, event);
  }
  EXPECT_TRUE(state == cellar().state);
}

TEST(Model, ARevivedActorLivesAgain) {
  protocol::State state = cellar().state;
  client::apply(state, Died{rat});
  EXPECT_FALSE(find_entity(state, rat)->alive);
  client::apply(state, Hp{{.effect = "revive", .hp = 3}, rat, 8});
  EXPECT_TRUE(find_entity(state, rat)->alive);
}

std::string told(const protocol::Event& event, const Match& match = cellar()) {
  return narrate(match, event).value_or(Sentence{}).text;
}

Hp blow(int by, int target, const std::string& source = "attack") {
  return {{.effect = "damage", .source = source, .by = by, .asked = 9, .applied = 3}, target};
}

TEST(Narration, ABlowNamesBothSidesAndTheAmountApplied) {
  EXPECT_EQ(told(blow(rat, me)), "The rat hits you for 3.");
  EXPECT_EQ(told(blow(me, rat)), "You hit the rat for 3.");
  EXPECT_EQ(told(blow(rat, me, "counter")), "The rat hits you back for 3.");
  EXPECT_EQ(told(blow(99, me)), "Something hits you for 3.");
}

TEST(Narration, APlayersNameStaysAsTheyWroteIt) { EXPECT_EQ(told(Died{ally}), "bo {} %s dies."); }

TEST(Narration, NobodyIsYouToASpectator) {
  Match watched = cellar();
  watched.seat.reset();
  EXPECT_EQ(told(blow(me, rat), watched), "Aki hits the rat for 3.");
  EXPECT_EQ(turn_text(watched), "Aki's turn");
}

TEST(Narration, SkillsAndItemsGoByTheirTitles) {
  EXPECT_EQ(told(Cast{me, 1, "pact"}), "You cast Blood Pact.");
  EXPECT_EQ(told(Cancelled{me, 1, "pact"}), "You cancel Blood Pact.");
  EXPECT_EQ(told(Used{me, "red_potion"}), "You use the red potion.");
  EXPECT_EQ(told(Hp{{.effect = "drain", .source = "skill", .name = "pact", .by = me, .applied = 40}, me}),
            "Blood Pact drains you for 40.");
}

TEST(Narration, TheLastOfAnItemIsStillNamed) {
  Match match = cellar();
  client::apply(match.state, Used{me, "red_potion", 0});
  EXPECT_EQ(told(Hp{{.effect = "heal", .source = "item", .name = "red_potion", .by = me, .applied = 5}, me}, match),
            "Red potion heals you for 5.");
}

TEST(Narration, OnlyHarmToYouIsBadNews) {
  EXPECT_EQ(narrate(cellar(), blow(rat, me))->tone, Tone::bad);
  EXPECT_EQ(narrate(cellar(), blow(me, rat))->tone, Tone::plain);
}

TEST(Narration, MovesAreLeftToTheMap) { EXPECT_FALSE(narrate(cellar(), Moved{rat})); }

TEST(Narration, TheVerdictDependsOnYourTeam) {
  Match match = cellar();
  client::apply(match.state, Finished{"blue", "last_team"});
  EXPECT_EQ(verdict(match).text, "Victory");
  match.state.winner = "vermin";
  EXPECT_EQ(verdict(match).text, "Defeat");
  client::apply(match.state, Finished{{}, "stalemate"});
  EXPECT_EQ(verdict(match).text, "Draw");
}

Action action_of(Key pressed, const Match& match = cellar()) { return action_for(intent_for(pressed).value(), match); }

TEST(Keys, TheNumpadAndTheViKeysGoTheSameEightWays) {
  const std::array dirs{"n", "ne", "e", "se", "s", "sw", "w", "nw"};
  const std::array numpad{key::up, key::page_up, key::right, key::page_down, key::down, key::end, key::left, key::home};
  const std::u32string_view letters = U"kulnjbhy";
  for (std::size_t i = 0; i < dirs.size(); ++i) {
    EXPECT_EQ(action_of(numpad[i]).dir, dirs[i]);
    EXPECT_EQ(action_of(letters[i]).dir, dirs[i]);
  }
}

TEST(Keys, ALetterOfAnotherScriptIsNotTakenForItsLowByte) { EXPECT_FALSE(intent_for(U'a' + 0x400)); }

TEST(Keys, AnItemKeyUsesTheItemInItsPlace) {
  EXPECT_EQ(action_of(U'a'), (Action{.kind = "use", .item = "red_potion"}));
}

TEST(Keys, CancelTakesTheLatestSkillThatCanBeCancelled) {
  Match match = cellar();
  for (const int slot : {1, 0, 2}) {
    client::apply(match.state, Cast{me, slot});
    client::apply(match.state, Hp{Factor{.by = me, .slot = slot}, me});
  }
  EXPECT_EQ(action_of(U'c', match), (Action{.kind = "cancel", .slot = 0}));
}

}  // namespace
}  // namespace fray::client
