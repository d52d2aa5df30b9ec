#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "fray/client/detail/player_context.hpp"
#include "fray/client/geometry.hpp"
#include "fray/client/keys.hpp"
#include "fray/client/model.hpp"
#include "fray/client/narration.hpp"
#include "fray/phrase_table.hpp"

namespace fray::client {
namespace {

using namespace protocol::event;
using protocol::Entity;

constexpr int me = 1;
constexpr int ally = 2;
constexpr int rat = 5;

Entity actor(int id, const std::string& kind, const std::string& team, std::optional<int> seat = {}) {
  Entity entity{.id = id, .type = "actor", .kind = kind, .team = team, .seat = seat, .alive = true};
  entity.title = kind;
  return entity;
}

Match cellar() {
  return {.seat = 0,
          .players = {{0, "Aki"}, {1, "bo {} %s"}},
          .state = {.team = "blue",
                    .status = "running",
                    .turn = protocol::Turn{0, me},
                    .entities = {actor(me, "cleric", "blue", 0), actor(ally, "cleric", "blue", 1),
                                 actor(rat, "rat", "vermin")}}};
}

std::vector<int> ids_of(const protocol::State& state) {
  std::vector<int> ids;
  ids.reserve(state.entities.size());
  for (const Entity& entity : state.entities) ids.push_back(entity.id);
  return ids;
}

TEST(Model, KeepsEntitiesInIdOrderAsTheyComeAndGo) {
  protocol::State state = cellar().state;
  client::apply_event(state, Spawned{{actor(3, "rat", "vermin")}});
  client::apply_event(state, Removed{{ally}});
  EXPECT_EQ(ids_of(state), (std::vector{me, 3, rat}));
}

TEST(Model, SkipsEventsAboutWhatItDoesNotKnow) {
  protocol::State state = cellar().state;
  for (const protocol::Event& event :
       std::vector<protocol::Event>{Died{{4}}, Removed{{4}}, Cast{{{me}, 9}}, Used{{me}, "sword"}}) {
    client::apply_event(state, event);
  }
  EXPECT_TRUE(state == cellar().state);
}

TEST(Model, ARevivedActorLivesAgain) {
  protocol::State state = cellar().state;
  client::apply_event(state, Died{{rat}});
  EXPECT_FALSE(find_entity(state, rat)->alive);
  client::apply_event(state, Revived{{rat}});
  EXPECT_TRUE(find_entity(state, rat)->alive);
}

TEST(Model, TheMatchsVariablesAreReplacedWhole) {
  protocol::State state = cellar().state;
  client::apply_event(state, Variables{{{.name = "round", .value = "1"}, {.name = "sky", .value = R"("rain")"}}});
  client::apply_event(state, Variables{{{.name = "round", .value = "2"}}});
  ASSERT_EQ(state.variables.size(), 1);
  EXPECT_EQ(state.variables[0].value, "2");
}

TEST(Geometry, AnActorInReserveStandsNowhereAndStopsNoRay) {
  Match match = cellar();
  match.state.map = {"....."};
  Entity& benched = match.state.entities.back();
  benched.at = {2, 0};
  const auto ray = [&] { return cells_hit(match.state, match.state.entities.front(), {}, "e", 4); };
  EXPECT_EQ(ray().size(), 2);
  benched.reserve = true;
  EXPECT_EQ(living_actor_at(match.state, {2, 0}), nullptr);
  EXPECT_EQ(ray().size(), 4);
}

TEST(Wording, AVariableIsANumberATextOrAList) {
  const auto label = [](const char* value) {
    protocol::Variable variable{.name = "next_move", .value = value};
    variable.title = variable.name;
    return label_of(variable);
  };
  EXPECT_EQ(label("-3"), "Next move -3");
  EXPECT_EQ(label(R"("{} bite")"), "Next move: {} bite");
  EXPECT_EQ(label(R"(["bite",2])"), "Next move: bite, 2");
  EXPECT_EQ(label("[1,2,3,4,5,6,7,8,9]"), "Next move: 1, 2, 3, 4, 5, 6, 7, 8, …");
  for (const char* empty : {"", "[]", R"("")", "null"}) EXPECT_EQ(label(empty), "");
}

TEST(Wording, ASmallHandIsNamedAndAPileIsCounted) {
  protocol::Zone zone{.count = 1};
  zone.title = "intent";
  zone.items.emplace_back().title = "pinch";
  EXPECT_EQ(label_of(zone), "Intent 1");
  zone.usable = true;
  EXPECT_EQ(label_of(zone), "Intent: Pinch");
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

TEST(Narration, APlayersNameStaysAsTheyWroteIt) { EXPECT_EQ(told(Died{{ally}}), "bo {} %s dies."); }

TEST(Narration, NobodyIsYouToASpectator) {
  Match watched = cellar();
  watched.seat.reset();
  EXPECT_EQ(told(blow(me, rat), watched), "Aki hits the rat for 3.");
  EXPECT_EQ(turn_text(watched), "Aki's turn");
}

TEST(Narration, SkillsAndItemsGoByTheirTitles) {
  EXPECT_EQ(told(Cast{{{me}, 1, "pact", "Blood Pact"}}), "You cast Blood Pact.");
  EXPECT_EQ(told(Cancelled{{{me}, 1, "pact", "Blood Pact"}}), "You cancel Blood Pact.");
  Match stocked = cellar();
  stocked.state.entities.front().items.emplace_back().name = "red_potion";
  EXPECT_EQ(told(Used{{me}, "red_potion"}, stocked), "You use the red potion.");
  EXPECT_EQ(told(Used{{me}, "coins"}, stocked), "You take the coins.");
  EXPECT_EQ(
      told(Hp{{.effect = "drain", .source = "skill", .name = "pact", .title = "Blood Pact", .by = me, .applied = 40},
              me}),
      "Blood Pact drains you for 40.");
}

TEST(Narration, APackMayGiveAnActorItsOwnVerb) {
  Match match = cellar();
  match.state.entities.back().meta = R"({"verb":"bite"})";
  EXPECT_EQ(told(blow(rat, me), match), "The rat bites you for 3.");
  match.state.entities.back().meta = R"({"verb":"scratch"})";
  EXPECT_EQ(told(blow(rat, me), match), "The rat scratches you for 3.");
  match.state.entities.back().meta = R"({"verb":"harry"})";
  EXPECT_EQ(told(blow(rat, me), match), "The rat harries you for 3.");
  match.state.entities.back().meta = R"({"verb":"flay"})";
  EXPECT_EQ(told(blow(rat, me), match), "The rat flays you for 3.");
  match.state.entities.back().meta = R"([{"verb":7}])";
  EXPECT_EQ(told(blow(rat, me), match), "The rat hits you for 3.");
}

TEST(Narration, OnlyAProperTitleKeepsItsCapital) {
  Match match = cellar();
  for (const auto& [title, sentence] :
       {std::pair{"Cellar rat", "You hit the cellar rat for 3."}, std::pair{"Rat King", "You hit the Rat King for 3."},
        std::pair{"The Gnawer", "You hit the Gnawer for 3."}}) {
    match.state.entities.back().title = title;
    EXPECT_EQ(told(blow(me, rat), match), sentence);
  }
}

TEST(Narration, InAPartyNobodyIsYouAndThePoolTakesTheHarm) {
  Match match = cellar();
  match.state.entities[1].seat = 0;
  match.state.entities[0].pool = match.state.entities[1].pool = me;
  EXPECT_EQ(told(blow(ally, rat), match), "The cleric hits the rat for 3.");
  EXPECT_EQ(told(blow(rat, ally), match), "The rat hits your party for 3.");
}

TEST(Narration, AStatusIsEitherHowYouAreOrWhatYouHave) {
  EXPECT_EQ(told(StatusAdded{{{rat}, "poison", "Poisoned"}}), "The rat is poisoned.");
  EXPECT_EQ(told(StatusEnded{{{me}, "burning"}}), "You are no longer burning.");
  EXPECT_EQ(told(StatusAdded{{{me}, "speed"}}), "You gain speed.");
}

TEST(Narration, AChoicesTitleIsNotMadeTheSubjectOfASentence) {
  EXPECT_EQ(told(Hp{{.effect = "heal", .source = "choice", .title = "Night falls", .applied = 5}, me}),
            "You regain 5 HP.");
  EXPECT_EQ(told(Hp{{.effect = "drain", .source = "choice", .title = "Night falls", .applied = 5}, me}),
            "You lose 5 HP.");
}

TEST(Narration, AnAdjectiveIsNotMadeTheSubjectOfASentence) {
  EXPECT_EQ(told(Hp{{.effect = "drain", .source = "status", .title = "Poisoned", .applied = 1}, me}),
            "Being poisoned drains you for 1.");
  EXPECT_EQ(told(Hp{{.effect = "damage", .source = "reaction", .title = "Thorny", .by = rat, .applied = 2}, me}),
            "The rat hurts you for 2.");
}

TEST(Narration, AHealOfNothingIsToldOnlyIfSomebodyAskedForIt) {
  EXPECT_EQ(told(Hp{{.effect = "heal", .source = "skill", .title = "Mend", .asked = 5}, me}), "Mend heals you for 0.");
  EXPECT_EQ(told(Hp{{.effect = "heal", .source = "reaction", .title = "Leech", .asked = 5}, me}), "");
}

TEST(Narration, OnlyHarmToYouIsBadNews) {
  EXPECT_EQ(narrate(cellar(), blow(rat, me))->tone, Tone::bad);
  EXPECT_EQ(narrate(cellar(), blow(me, rat))->tone, Tone::plain);
}

TEST(Narration, ATriggerIsToldAsItsOwnersDeed) {
  EXPECT_EQ(told(blow(rat, me, "trigger")), "The rat hurts you for 3.");
  EXPECT_EQ(told(blow(me, rat, "trigger")), "You hurt the rat for 3.");
  EXPECT_EQ(told(Hp{{.effect = "heal", .source = "trigger", .by = me, .applied = 2}, me}), "You heal yourself for 2.");
  EXPECT_EQ(told(Hp{{.effect = "drain", .source = "trigger", .applied = 1}, me}), "The battle drains you for 1.");
  EXPECT_EQ(told(Hp{{.effect = "damage", .source = "equipment", .name = "spiked_mail", .by = me, .applied = 2}, rat}),
            "Spiked mail hurts the rat for 2.");
}

TEST(Narration, ABlowNamesWhatMultipliedIt) {
  Hp hp = blow(me, rat);
  hp.modifiers = {{"armour", {}, "add", 2}, {"exposed", {}, "multiply", 3}};
  EXPECT_EQ(told(hp), "You hit the rat for 3 (Exposed).");
}

TEST(Narration, AnItemThatMovesIsToldByWhereItGoes) {
  Match match = cellar();
  protocol::Zone& weapon = match.state.entities.front().zones.emplace_back();
  weapon.title = "weapon";
  weapon.in_force = true;
  EXPECT_EQ(told(ItemMoved{{me}, "put", "sword", {}, {}, "weapon"}, match), "You equip Sword.");
  EXPECT_EQ(told(ItemMoved{{me}, "put", "sword", {}, "weapon"}, match), "You take off Sword.");
  EXPECT_EQ(told(ItemMoved{{me}, "give", "sword", {}, {}, {}, ally}), "You give Sword to bo {} %s.");
  EXPECT_EQ(told(ItemMoved{{rat}, "draw"}), "The rat draws something.");
  EXPECT_EQ(told(ItemMoved{{me}, "move", "jab", {}, "hand", "discard"}), "You move Jab from Hand to Discard.");
  EXPECT_EQ(told(Deployed{{rat}}), "The rat takes the field.");
}

TEST(Narration, MovesAreLeftToTheMap) { EXPECT_FALSE(narrate(cellar(), Moved{{rat}})); }

TEST(Narration, APlayerHasEveryFunctionOfThePhraseTable) {
  const Match match = cellar();
  const protocol::Event event = Died{{rat}};
  const nlohmann::json functions = nlohmann::json::parse(protocol::phrases::table_text).at("functions");
  ASSERT_FALSE(functions.empty());
  for (const auto& function : functions.items()) {
    EXPECT_TRUE(detail::PlayerContext(match, event).call(function.key(), rat).has_value()) << function.key();
  }
}

TEST(Narration, TheVerdictDependsOnYourTeam) {
  Match match = cellar();
  client::apply_event(match.state, Finished{"blue", "last_team"});
  EXPECT_EQ(verdict(match).text, "Victory");
  match.state.winner = "vermin";
  EXPECT_EQ(verdict(match).text, "Defeat");
  client::apply_event(match.state, Finished{{}, "stalemate"});
  EXPECT_EQ(verdict(match).text, "Draw");
}

TEST(Keys, TheNumpadAndTheViKeysGoTheSameEightWays) {
  const std::array dirs{"n", "ne", "e", "se", "s", "sw", "w", "nw"};
  const std::array numpad{key::up, key::page_up, key::right, key::page_down, key::down, key::end, key::left, key::home};
  const std::u32string_view letters = U"kulnjbhy";
  for (std::size_t i = 0; i < dirs.size(); ++i) {
    EXPECT_EQ(direction_for(numpad[i]), dirs[i]);
    EXPECT_EQ(direction_for(letters[i]), dirs[i]);
  }
}

TEST(Keys, ALetterOfAnotherScriptIsNotTakenForItsLowByte) { EXPECT_FALSE(direction_for(U'h' + 0x400)); }

TEST(Keys, AFieldTakesAnyScriptAndErasesWholeCharacters) {
  std::string text;
  for (const Key letter : std::u32string_view(U"aé波🙂")) EXPECT_TRUE(edit_text(text, letter));
  for (const Key other : {key::escape, key::up, Key{0x9b}, Key{0xd800}}) EXPECT_FALSE(edit_text(text, other));
  EXPECT_EQ(text, "aé波🙂");
  edit_text(text, key::backspace);
  EXPECT_EQ(text, "aé波");
}

}  // namespace
}  // namespace fray::client
