#include <set>

#include <gmock/gmock.h>

#include "fray/content/pack.hpp"
#include "fray/kit/paths.hpp"
#include "playing.hpp"

namespace fray::bots {
namespace {

using engine::Seat;
using kit::Scene;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Scene with_bot(const std::string& body) {
  return Scene({.map = {"Aa.."},
                .actors = R"("A": {"skills": ["jab", "blast", "ask"], "items": {"tonic": 1}}, "a": {"ai": "guard"})",
                .skills = R"("jab": {"target": "enemy", "effects": [{"damage": "d4"}]},
                             "blast": {"target": "cell", "range": 2, "effects": [{"damage": "d6 + 20"}]},
                             "ask": {"cost": 0, "cooldown": 9, "effects": [{"choose": "gift"}]})",
                .items = R"("tonic": {"effects": [{"heal": 5}]})",
                .scenario = R"("bot_script": "lua.play")",
                .pack = R"("prompts": {"gift": {"required": true, "options": [
                    {"title": "sword", "effects": [{"heal": 1}]}, {"title": "shield", "effects": [{"heal": 2}]}]}})",
                .lua = "return {play = function(self, legal)\n" + body + "\nend}"});
}

TEST(PackBots, AreTheUsualKindWhereThereIsOne) {
  EXPECT_EQ(usual_kind(with_bot("").world().scenario()), Kind::pack);
  EXPECT_EQ(usual_kind(Scene({.map = {"Aa"}}).world().scenario()), Kind::search);
  EXPECT_EQ(usual_kind(Scene({.map = {"Aa"}, .scenario = R"("tick_rate": 20)"}).world().scenario()), Kind::basic);
}

TEST(PackBots, MayReturnAnyEntryOfTheLegalList) {
  const std::vector<engine::Legal> legal = with_bot("").battle().legal(Seat{});
  ASSERT_GT(legal.size(), 5);
  for (std::size_t place = 0; place < legal.size(); ++place) {
    Scene scene = with_bot(fmt::format("local it = legal[{}] it.at = it.cells and it.cells[1] return it", place + 1));
    EXPECT_EQ(choice_in(scene, Kind::pack), text_of(kit::spelled_out({legal[place]}).front()));
  }
}

TEST(PackBots, ChooseByPreviews) {
  Scene scene = with_bot(R"(
    local best, most = nil, 0
    for _, action in ipairs(legal) do
      if action.cells then action.at = fray.enemies(self)[1] end
      for _, blow in ipairs(fray.preview(action).blows) do
        if blow.effect == "damage" and blow.target.team ~= self.team and blow.most > most then
          best, most = action, blow.most
        end
      end
    end
    print(most, fray.preview(best).recipients[1].least_hp, select(2, fray.preview({kind = "move", dir = "w"})))
    return best)");
  Bot bot(Kind::pack, Seat{}, "bot");
  EXPECT_EQ(play_turn(scene, bot), "cast 1 at 1,0");
  EXPECT_THAT(bot.take_log().printed, ElementsAre(testing::ContainsRegex("26.74.the edge of the map is in the way")));
}

TEST(PackBots, AnswerPromptsByTitle) {
  Scene scene = with_bot(R"(for _, it in ipairs(legal) do
    if it.prompt == "gift" and it.title == "sword" then return it end
  end)");
  scene.cast(2);
  EXPECT_EQ(choice_in(scene, Kind::pack), "choose 0");
}

TEST(PackBots, LeaveTheChoiceToTheSearchWhenTheyGiveNoneOrFail) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", ""},
      {R"(error("lost"))", "lua.lua:2: lost"},
      {"while true do end", "budget"},
      {R"(return {kind = "move", dir = "w"})",
       "lua.play chose an action that is refused: the edge of the map is in the way"},
      {R"(fray.set("mood", 1) return {kind = "wait"})", "cannot call fray.apply, fray.set or fray.emit"},
      {"for _, it in ipairs(legal) do if it.cells then return it end end", R"(set this action's "at")"}};
  for (const auto& [body, error] : cases) {
    Scene scene = with_bot(body);
    Bot bot(Kind::pack, Seat{}, "bot");
    EXPECT_EQ(text_of(bot.choose(scene.battle()).action), choice_in(scene, Kind::search)) << body;
    const std::vector<std::string> errors = bot.take_log().errors;
    if (error.empty()) {
      EXPECT_THAT(errors, IsEmpty());
    } else {
      EXPECT_THAT(errors, ElementsAre(HasSubstr(error)));
    }
  }
}

TEST(PackBots, CannotHoldUpATurnWithFreeActions) {
  Scene scene({.map = {"Aa"},
               .actors = R"("A": {"skills": ["hum"]})",
               .skills = R"("hum": {"cost": 0, "effects": [{"heal": 1}]})",
               .scenario = R"("bot_script": "lua.play")",
               .lua = R"(return {play = function() return {kind = "cast", skill = "hum"} end})"});
  play_turn(scene, Kind::pack);
  EXPECT_EQ(scene.hp('a'), 90);
}

TEST(PackBots, PlayAnyActorOfAParty) {
  Scene scene({.map = {"AaB"},
               .actors = R"("B": {"attack": 7})",
               .legend = R"("B": {"seat": 0})",
               .scenario = R"("turns": {"mode": "phases"}, "bot_script": "lua.play")",
               .lua = R"(return {play = function(self, legal)
                 for _, it in ipairs(legal) do if it.kind == "attack" and it.actor.kind == "B" then return it end end
                 return {kind = "end_turn"}
               end})"});
  EXPECT_EQ(play_turn(scene, Kind::pack), "attack at 3, end_turn");
  EXPECT_EQ(scene.hp('a'), 93);
}

TEST(PackBots, FollowTheirActorsOwnAiScript) {
  const auto choice_with = [](const std::string& body) {
    Scene scene({.map = {".Aa"},
                 .actors = R"("A": {"ai": {"script": "lua.think"}})",
                 .lua = "return {think = function(self) " + body + " end}"});
    EXPECT_EQ(usual_kind(scene.world().scenario()), Kind::pack);
    return choice_in(scene, Kind::pack);
  };
  EXPECT_EQ(choice_with(R"(return {kind = "move", dir = "w"})"), "move w");
  EXPECT_EQ(choice_with(""), "wait");
  EXPECT_EQ(choice_with(R"(return "chase")"), "attack at 2");
  EXPECT_EQ(choice_with(R"(fray.set("mood", 1))"), "attack at 2");
}

TEST(PackBots, TheManualsPolicyPlaysTheDeck) {
  const std::string page = kit::read_whole(kit::source_path("docs/bots.md"));
  const std::size_t start = page.find("-- policy.lua");
  content::Files files = content::load_pack(kit::source_path("server/packs/deck"))->files;
  files["policy.lua"] = page.substr(start, page.find("```", start) - start);
  const auto add = [&](const char* file, std::string_view before, std::string_view field) {
    files.at(file).insert(files.at(file).find(before), field);
  };
  add("pack.json", R"("include")", R"("scripts": ["policy.lua"], )");
  add("scenarios.json", R"("spawns")", R"("bot_script": "policy.play", )");
  const auto pack = content::load_pack(files, "deck")->rules;
  engine::Battle battle({pack, {pack, &pack->scenarios.at("climb")}, {}});
  ASSERT_FALSE(battle.apply(engine::Start{}));
  Bot bot(Kind::pack, Seat{}, "bot");
  std::set<std::string> cards;
  while (battle.world().seat_turns < 3) {
    const engine::Command command = bot.choose(battle);
    cards.insert(command.action.item);
    ASSERT_FALSE(battle.apply(command));
  }
  EXPECT_THAT(cards, testing::IsSupersetOf({"brace", "swing"}));
  EXPECT_THAT(bot.take_log().errors, IsEmpty());
}

Scene with_judge(const std::string& body) {
  return Scene({.map = {"Aa"},
                .actors = R"("A": {"skills": ["pray"]}, "a": {"ai": "guard"})",
                .skills = R"("pray": {"effects": [{"add": "match.points", "value": 1}]})",
                .scenario = R"("judge_script": "lua.judge")",
                .pack = R"("variables": {"points": {"default": 0, "shown": "everyone"}})",
                .lua = "return {judge = function(team, usual) " + body + " end}"});
}

TEST(PackJudges, TellTheSearchWhatCounts) {
  Scene plain = with_judge("return usual");
  EXPECT_EQ(choice_in(plain), "attack at 2");
  Scene pious = with_judge(R"(assert(team == "blue") return usual + 3000 * fray.get("points"))");
  EXPECT_EQ(choice_in(pious), "cast 0");
}

TEST(PackJudges, ThatFailAreReportedOnceAndLeftOut) {
  Scene scene = with_judge(R"(return "good")");
  Bot bot(Kind::quick, Seat{}, "bot");
  EXPECT_EQ(play_turn(scene, bot), "attack at 2");
  EXPECT_THAT(bot.take_log().errors, ElementsAre(HasSubstr("a judgement")));
}

}  // namespace
}  // namespace fray::bots
