#include <gtest/gtest.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

constexpr const char* reactions = R"("statuses": {
    "thorns": {"on_hurt": [{"damage": 2}]},
    "leech": {"on_hit": [{"heal": "50% dealt", "to": "self"}]},
    "bomb": {"on_death": [{"damage": 30, "to": "self", "radius": 1, "affects": "all"}]},
    "curse": {"on_death": [{"damage": 7}]},
    "wail": {"on_death": [{"drain": 1}]},
    "poison": {"each_turn": [{"damage": 100}]}},
  "objects": {"dart": {"on_hit": [{"damage": 100}]}})";

std::string causes(const Scene& scene) {
  std::string text;
  for (const auto& hp : scene.events<event::HpChanged>()) {
    if (hp.factor.source.cause == Cause::reaction) text += hp.factor.source.what->name + ' ';
  }
  return text;
}

TEST(Reactions, LifeStealComesBeforeThorns) {
  Scene scene({.map = {"Aa"},
               .actors = R"("A": {"traits": ["leech"]}, "a": {"traits": ["thorns"]})",
               .legend = R"("A": {"hp": 1})",
               .pack = reactions});
  scene.move(Direction::e);
  EXPECT_EQ(causes(scene), "leech thorns ");
  EXPECT_EQ(scene.hp('A'), 4);
}

TEST(Reactions, TwoThatReflectStopAtADepthOfFourAndEachFactorNamesItsCause) {
  Scene scene(
      {.map = {"Aa"}, .actors = R"("A": {"traits": ["thorns"]}, "a": {"traits": ["thorns"]})", .pack = reactions});
  scene.move(Direction::e);
  EXPECT_EQ(causes(scene), "thorns thorns thorns thorns ");
  EXPECT_EQ(std::pair(scene.hp('A'), scene.hp('a')), std::pair(96, 86));
}

TEST(Reactions, ExplosionsSetEachOtherOff) {
  Scene scene({.map = {"Aaaa.b"}, .actors = R"("a": {"hp": 5, "traits": ["bomb"]})", .pack = reactions});
  scene.move(Direction::e);
  EXPECT_EQ(scene.drawn(), "AXXX.b");
  EXPECT_EQ(scene.hp('A'), 70);
}

TEST(Reactions, DeathByBlowProjectileOrPoisonSetsOffTheSameInTheSameOrder) {
  for (const Action& action :
       {Action::move(Direction::e), Action{.kind = ActionKind::cast, .direction = Direction::e, .slot = 0},
        Action{.kind = ActionKind::cast, .direction = Direction::e, .slot = 1}}) {
    Scene scene({.map = {"Aa"},
                 .actors = R"("A": {"attack": 100, "skills": ["dart", "poison"]},
                              "a": {"speed": 200, "traits": ["curse", "wail"], "experience": 5, "loot": [{"item": "gem"}]})",
                 .skills = R"("dart": {"target": "direction", "effects": [{"fire": "dart"}]},
                              "poison": {"target": "direction", "effects": [{"status": "poison"}]})",
                 .items = R"("gem": {"effects": [{"heal": 1}]})",
                 .pack = reactions});
    scene.act(action);
    EXPECT_EQ(causes(scene), "curse wail ");
    EXPECT_EQ(scene.hp('A'), 92);
    EXPECT_EQ(scene.entity('A').actor().experience, 5);
    EXPECT_EQ(scene.drawn(), "Ag");
  }
}

}  // namespace

}  // namespace fray::engine
