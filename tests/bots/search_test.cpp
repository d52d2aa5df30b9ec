#include <gmock/gmock.h>

#include "playing.hpp"

namespace fray::bots {
namespace {

using engine::Action;
using engine::Seat;
using kit::Scene;
using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* to_the_death = R"("victory": "last_team")";

TEST(Search, SolvesTheRiddleWhichTheBasicBotCannot) {
  const auto outcome_under = [](Kind kind) {
    Scene scene = Scene::shipped("expedition", "riddle");
    Bot bot(kind, Seat{}, "bot");
    while (!scene.world().outcome) scene.apply(bot.choose(scene.battle()));
    return scene.outcome();
  };
  EXPECT_THAT(outcome_under(Kind::search), StartsWith("last_team party"));
  EXPECT_THAT(outcome_under(Kind::basic), testing::Not(StartsWith("last_team party")));
}

Scene with_two_tricks() {
  return Scene(
      {.map = {"Aa"},
       .actors = R"("A": {"attack": "power", "stats": {"power": 10}, "skills": ["double", "add"]},
                             "a": {"hp": 30, "attack": 100, "ai": "guard"})",
       .skills =
           R"("double": {"cancellable": true, "cooldown": 9, "effects": [{"change_stat": "power", "by": "power"}]},
                             "add": {"cancellable": true, "cooldown": 9, "effects": [{"change_stat": "power", "by": 5}]})",
       .legend = R"("a": {"energy": 500})",
       .scenario = to_the_death,
       .pack = R"("stats": {"power": 0})"});
}

TEST(Search, FindsTheOneOrderOfCastsThatWins) {
  Scene scene = with_two_tricks();
  EXPECT_EQ(play_turn(scene), "cast 1, cast 0, attack at 2");
  EXPECT_EQ(scene.outcome(), "last_team blue");
}

TEST(Search, CancelsWhatItsPlayerCastInTheWrongOrder) {
  Scene scene = with_two_tricks();
  scene.cast(0);
  EXPECT_THAT(play_turn(scene), HasSubstr("cancel 0"));
  EXPECT_EQ(scene.outcome(), "last_team blue");
}

TEST(Search, BlocksWhenTheBlowIsComingAndStrikesOtherwise) {
  Scene scene({.map = {"Aa"},
               .actors = R"("A": {"hp": 20, "skills": ["block"]},
                            "a": {"hp": 60, "attack": 0, "ai": "guard", "skills": ["slam"]})",
               .skills = R"("block": {"effects": [{"status": "block"}]},
                            "slam": {"area": {"radius": 1}, "windup": 10, "cooldown": 2, "effects": [{"damage": 25}]})",
               .scenario = to_the_death,
               .pack = R"("statuses": {"block": {"turns": 1, "shield": 25}})"});
  Bot bot(Kind::quick, Seat{}, "bot");
  for (int turn = 0; turn < 30 && !scene.world().outcome; ++turn) play_turn(scene, bot);
  EXPECT_EQ(std::pair(scene.outcome(), scene.hp('A')), std::pair(std::string("last_team blue"), 20));
}

TEST(Search, AnswersAPromptByWhatFollows) {
  for (const bool is_first : {true, false}) {
    Scene scene({.map = {"Aa"},
                 .actors = R"("A": {"skills": ["ask"]}, "a": {"ai": "guard"})",
                 .skills = R"("ask": {"cost": 0, "cooldown": 99, "effects": [{"choose": "gift"}]})",
                 .pack = fmt::format(R"("prompts": {{"gift": {{"required": true, "options": [
                     {{"title": "One", "effects": [{{"damage": 30, "to": "{}"}}]}},
                     {{"title": "Two", "effects": [{{"damage": 30, "to": "{}"}}]}}]}}}})",
                                     is_first ? "enemies" : "self", is_first ? "self" : "enemies")});
    scene.cast(0);
    EXPECT_EQ(choice_in(scene), is_first ? "choose 0" : "choose 1");
  }
}

TEST(Search, NeedsNoHintsAndIsNotMisledByThem) {
  Scene scene({.map = {"Aa"},
               .actors = R"("A": {"attack": 0, "skills": ["tickle", "smite"]}, "a": {"ai": "guard"})",
               .skills = R"("tickle": {"target": "enemy", "effects": [{"damage": 1, "worth": 500}]},
                            "smite": {"target": "enemy", "effects": [{"script": "lua.smite", "worth": -5}]})",
               .lua = "return {smite = function(effect) fray.apply(effect.target, {damage = 20}) end}"});
  EXPECT_EQ(choice_in(scene, Kind::basic), "cast 0 at 2");
  EXPECT_EQ(choice_in(scene), "cast 1 at 2");
}

TEST(Search, WeighsABlowByItsChanceToHit) {
  const auto choice_with = [](int chance) {
    Scene scene({.map = {"Aa"},
                 .actors = R"("A": {"skills": ["gamble"]}, "a": {"hp": 500, "ai": "guard"})",
                 .skills = fmt::format(
                     R"("gamble": {{"target": "enemy", "effects": [{{"damage": 30, "chance": "{}%"}}]}})", chance)});
    return choice_in(scene, Kind::search);
  };
  EXPECT_EQ(choice_with(15), "attack at 2");
  EXPECT_EQ(choice_with(55), "cast 0 at 2");
}

TEST(Search, ChoosesAlikeInSlicesAndThinksAgainIfItsTurnHasMovedOn) {
  Scene scene = with_two_tricks();
  Bot bot(Kind::quick, Seat{}, "bot");
  ASSERT_FALSE(bot.think(scene.battle()));
  EXPECT_GT(bot.bytes(), 0);
  scene.cast(1);
  std::optional<engine::Command> command;
  int slices = 0;
  for (; !command; ++slices) command = bot.think(scene.battle());
  EXPECT_GT(slices, 10);
  EXPECT_EQ(text_of(command->action), "cast 0");
  EXPECT_EQ(bot.bytes(), 0);
}

TEST(Search, CountsTheLinesThatItHasTriedAsMemory) {
  Scene scene = Scene::shipped("deck", "climb");
  Bot bot(Kind::deep, Seat{}, "bot");
  ASSERT_FALSE(bot.think(scene.battle()));
  const std::size_t at_first = bot.bytes();
  for (int slice = 0; slice < 300; ++slice) ASSERT_FALSE(bot.think(scene.battle()));
  EXPECT_GT(bot.bytes(), at_first);
}

TEST(Search, DoesNotCopyABattleThatItCannotAfford) {
  const std::string crowd(40, 'a');
  std::vector<std::string> map(40, crowd);
  map[0][0] = 'A';
  Scene scene({.map = map, .actors = R"("a": {"ai": "idle"})"});
  EXPECT_TRUE(Bot(Kind::quick, Seat{}, "bot").think(scene.battle()));
}

TEST(Search, ClosesInOnAnEnemyThatWaitsForIt) {
  Scene scene(
      {.map = {"A.....a"}, .actors = R"("a": {"ai": "guard", "hp": 40, "counter": true})", .scenario = to_the_death});
  Bot bot(Kind::quick, Seat{}, "bot");
  for (int turn = 0; turn < 40 && !scene.world().outcome; ++turn) play_turn(scene, bot);
  EXPECT_EQ(scene.outcome(), "last_team blue");
}

}  // namespace
}  // namespace fray::bots
