#include <string>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

Preview preview_in(Scene& scene, const Action& action) {
  return scene.battle().preview({Seat{}, action}).previews.at(0);
}

// As in "1>2 attack 3-8 75%/10%".
std::string blows_of(const Preview& preview) {
  std::string text;
  for (const Blow& blow : preview.blows) {
    text += fmt::format("{}>{} {} {}-{}", number_of(blow.by), number_of(blow.target), name_of(blow.cause),
                        blow.amount.least, blow.amount.most);
    text += blow.hit ? fmt::format(" {}%/{}%; ", *blow.hit, blow.critical) : blow.is_certain ? "; " : " maybe; ";
  }
  return text;
}

TEST(Previews, GiveTheOddsTheRangeAndTheCounterBlowAndChangeNothing) {
  Scene scene(
      {.map = {"Aa"},
       .actors =
           R"("A": {"attack": "d6 + 2", "hit": 75, "critical": 10}, "a": {"hp": 12, "counter": true, "attack": "d4"})"});
  const std::string saved = scene.battle().save();
  const Preview preview = preview_in(scene, Action::move(Direction::e));
  EXPECT_EQ(blows_of(preview), "1>2 attack 3-16 75%/10%; 2>1 counter 1-4 maybe; ");
  ASSERT_EQ(preview.recipients.size(), 2U);
  EXPECT_EQ(std::pair(preview.recipients[0].hp.least, preview.recipients[0].hp.most), std::pair(96, 100));
  EXPECT_EQ(std::pair(preview.recipients[1].hp.least, preview.recipients[1].hp.most), std::pair(0, 12));
  EXPECT_FALSE(preview.is_uncertain);
  EXPECT_EQ(scene.battle().save(), saved);
}

TEST(Previews, FindAResultThatLiesAtNeitherEndOfTheDice) {
  Scene scene(
      {.map = {"Aa"},
       .actors =
           R"x("A": {"attack": "if(d20 == 7, 50, d2)"}, "a": {"triggers": [{"when": "hurt", "if": "dealt == 2", "effects": [{"damage": 9}]}]})x"});
  EXPECT_EQ(blows_of(preview_in(scene, Action::move(Direction::e))), "1>2 attack 1-50; 2>1 trigger 9-9 maybe; ");
}

TEST(Previews, FollowWhatEarlierEffectsDo) {
  Scene scene(
      {.map = {"Aa"},
       .actors = R"("A": {"skills": ["combo"]})",
       .skills = R"("combo": {"target": "enemy", "effects": [{"status": "exposed", "chance": 50}, {"damage": 10}]})",
       .pack = R"("statuses": {"exposed": {"modifiers": [{"when": "taking", "multiply": 3}]}})"});
  const Preview preview = preview_in(scene, scene.aimed(Action::cast(0), 'a'));
  EXPECT_EQ(blows_of(preview), "1>2 skill 10-30; ");
  EXPECT_EQ(preview.recipients.at(0).statuses.at(0)->name, "exposed");
}

TEST(Previews, WithTooManyRollsGiveTheExtremesAndSaySo) {
  Scene scene(
      {.map = {"A.aaaaa", "..aaaaa", "..aaaaa"},
       .actors = R"("A": {"skills": ["storm"]})",
       .skills =
           R"("storm": {"target": "cell", "range": 5, "area": {"radius": 2}, "hit": 90, "critical": 5, "effects": [{"damage": "10d4"}]})"});
  const Preview preview = preview_in(scene, {.kind = ActionKind::cast, .at = Cell{4, 1}});
  EXPECT_TRUE(preview.is_uncertain);
  ASSERT_EQ(preview.blows.size(), 15U);
  for (const Blow& blow : preview.blows) EXPECT_EQ(std::pair(blow.amount.least, blow.amount.most), std::pair(10, 80));
  EXPECT_EQ(preview.cells, (std::vector<engine::Run>{{{2, 0}, 5}, {{2, 1}, 5}, {{2, 2}, 5}}));
}

TEST(Previews, AreUncertainWhereAStatusComesFromSomeoneUnseen) {
  Scene scene({.map = {"Aa....b"},
               .actors = R"("b": {"aura": {"status": "guarded"}})",
               .scenario = R"("fog": true, "sight": 2)",
               .pack = R"("statuses": {"guarded": {"modifiers": [{"when": "taking", "redirect": "giver"}]}})"});
  EXPECT_TRUE(preview_in(scene, Action::move(Direction::e)).is_uncertain);
}

TEST(Previews, FollowAShotAWindUpAndAJourney) {
  Scene scene(
      {.map = {"A..a.", "....."},
       .actors = R"("A": {"skills": ["gun", "slam"]})",
       .skills =
           R"("gun": {"target": "direction", "effects": [{"fire": "shot"}]}, "slam": {"windup": 5, "target": "enemy", "range": 3, "effects": [{"damage": 8}]})",
       .pack = R"("objects": {"shot": {"speed": 0.5, "on_hit": [{"damage": 4}]}})"});
  const Preview shot = preview_in(scene, {.kind = ActionKind::cast, .direction = Direction::e});
  EXPECT_EQ(shot.path, (std::vector<Cell>{{1, 0}, {2, 0}, {3, 0}}));
  EXPECT_EQ(blows_of(shot), "1>2 object 4-4; ");
  const Preview slam = preview_in(scene, scene.aimed(Action::cast(1), 'a'));
  EXPECT_EQ(std::pair(blows_of(slam), slam.is_delayed), std::pair(std::string("1>2 skill 8-8; "), true));
  const std::vector<Cell> way = preview_in(scene, {.kind = ActionKind::travel, .at = Cell{4, 1}}).path;
  EXPECT_EQ(std::pair(way.size(), way.back()), std::pair(std::size_t{4}, Cell{4, 1}));
}

TEST(Previews, GetTheCommandsRefusalUnlessTheyAreForTheQueue) {
  Scene scene({.map = {"ABa"}});
  EXPECT_EQ(scene.battle().preview({Seat{0}, Action::move(Direction::e)}).refusal->reason, "an ally is in the way");
  EXPECT_EQ(scene.battle().preview({Seat{1}, Action::move(Direction::e)}).refusal->code, RefusalCode::not_your_turn);
  EXPECT_EQ(blows_of(scene.battle().preview({Seat{1}, Action::move(Direction::e), /*queue=*/true}).previews.at(0)),
            "2>3 attack 10-10; ");
}

TEST(Previews, OfEveryAimAreTheLegalOnesNearestFirst) {
  Scene scene({.map = {"b.Aa..c"},
               .actors = R"("A": {"skills": ["zap", "pray"]})",
               .skills = R"("zap": {"target": "enemy", "range": 2, "effects": [{"damage": "distance"}]},
                            "pray": {"target": "enemy", "effects": [], "requires": [{"if": false, "else": "nobody listens"}]})"});
  const PreviewAnswer answer = scene.battle().preview({Seat{}, Action::cast(0)}, Aims::every);
  ASSERT_EQ(answer.previews.size(), 2U);
  EXPECT_EQ(blows_of(answer.previews[0]) + blows_of(answer.previews[1]), "1>2 skill 1-1; 1>3 skill 2-2; ");
  EXPECT_EQ(scene.battle().preview({Seat{}, Action::cast(1)}, Aims::every).refusal->reason, "nobody listens");
  Scene alone({.map = {"A"}});
  EXPECT_EQ(alone.battle().preview({Seat{}, {.kind = ActionKind::attack}}, Aims::every).refusal->reason,
            "there is nobody to aim that at");
}

TEST(Previews, AreUncertainWhereARivalsAuraComesFromAHiddenItem) {
  Scene scene({.map = {".AB"},
               .actors = R"("A": {"aura": {"status": "proud", "radius": 2}}, "B": {"zones": {"charms": ["flag"]}})",
               .items = R"("flag": {"aura": {"status": "proud", "radius": 2}})",
               .legend = R"("B": {"team": "red"})",
               .pack = R"("zones": {"charms": {"in_force": true}}, "statuses": {"proud": {"stats": {"max_hp": 3}}})"});
  EXPECT_TRUE(preview_in(scene, Action::move(Direction::w)).is_uncertain);
}

TEST(Previews, OfEveryAimOfAGiftSayThatTheAllyIsTooFar) {
  Scene scene({.map = {"A..B"},
               .actors = R"("A": {"actions": {"give": true}, "items": {"nut": 1}})",
               .items = R"("nut": {"effects": [{"heal": 1}]})"});
  const Action gift{.kind = ActionKind::give, .item = "nut"};
  EXPECT_EQ(scene.battle().preview({Seat{}, gift}, Aims::every).refusal->reason, "that is out of reach");
}

}  // namespace
}  // namespace fray::engine
