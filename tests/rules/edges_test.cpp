#include <gmock/gmock.h>

#include "fray/content/problems.hpp"
#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

auto is_refused_for(const char* words) {
  return testing::ThrowsMessage<content::InvalidPack>(testing::HasSubstr(words));
}

TEST(Edges, AnObjectThatEndsOffTheMapSummonsNothing) {
  Scene scene({.map = {"A."},
               .actors = R"("A": {"skills": ["lay"]}, "rat": {"hp": 1})",
               .skills = R"("lay": {"target": "direction", "effects": [{"place": "egg"}]})",
               .pack = R"("objects": {"egg": {"lifetime": 2, "on_expire": [{"summon": "rat"}]}})"});
  scene.cast(0, Direction::w);
  EXPECT_EQ(scene.drawn(), "A.");
}

TEST(Edges, ADispelLeavesAChangeOfTheMaximum) {
  Scene scene({.map = {"A"},
               .actors = R"("A": {"skills": ["grow", "undo"]})",
               .skills = R"("grow": {"cost": 0, "effects": [{"change_stat": "max_hp", "by": 10}, {"heal": 5}]},
                            "undo": {"cost": 0, "effects": [{"dispel": true}]})"});
  scene.cast(0);
  scene.cast(1);
  const Ledger& ledger = scene.entity('A').actor().ledger;
  EXPECT_EQ(std::pair(ledger.hp(), ledger.max_hp()), std::pair(100, 110));
}

TEST(Edges, AnAiTakesSixteenFreeActionsInATurn) {
  const Scene scene({.map = {"Aa"},
                     .actors = R"("a": {"items": {"pip": 30}, "ai": {"script": "lua.eat"}})",
                     .items = R"("pip": {"cost": 0, "effects": [{"heal": 1}]})",
                     .lua = R"(return {eat = function() return {kind = "use", item = "pip"} end})"});
  EXPECT_EQ(scene.amount('a', "pip"), 14);
}

TEST(Edges, ABotWhoseBestSkillsScriptRefusesDoesTheNextBestThing) {
  Scene scene({.map = {"Aa"},
               .actors = R"("A": {"skills": ["reap"]})",
               .skills = R"("reap": {"target": "enemy", "effects": [{"script": "lua.reap", "worth": 90}]})",
               .lua = R"(return {reap = function() error("not yet") end})"});
  scene.apply(scene.battle().bot_command(Seat{}).value());
  EXPECT_EQ(scene.hp('a'), 90);
}

TEST(Edges, APackThatWouldSilentlyLoseSomethingIsRefused) {
  const kit::Script hoard{.map = {"Aa"},
                          .actors = R"("a": {"loot": [{"item": "coin", "count": 65}]})",
                          .items = R"("coin": {"instant": true, "effects": [{"heal": 1}]})"};
  EXPECT_THAT([&] { kit::setup_of(hoard); }, is_refused_for("/loot/0/count"));
  const kit::Script waves{.map = {"A"},
                          .scenario = R"("waves": [{"tick": 9, "spawns": []}, {"tick": 5, "spawns": []}])"};
  EXPECT_THAT([&] { kit::setup_of(waves); }, is_refused_for("ticks cannot fall"));
}

}  // namespace
}  // namespace fray::engine
