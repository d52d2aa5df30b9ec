#include <gmock/gmock.h>

#include "fray/kit/scene.hpp"
#include "wire.hpp"

namespace fray::view {
namespace {

using engine::Action;
using engine::Direction;
using kit::Scene;
using testing::HasSubstr;
using testing::Not;

Viewer seat(const Scene& scene, int number) { return player(scene.world(), static_cast<engine::Seat>(number)); }

// Everything that seat 0 is sent while it walks east, probing for what it cannot see.
std::string all_that_is_sent(const std::vector<std::string>& map, const std::string& hidden) {
  Scene scene({.map = map,
               .actors = R"("A": {"skills": ["zap", "blast"]}, "a": {)" + hidden + R"(}, "b": {"ai": "wander"})",
               .skills = R"("zap": {"target": "enemy", "range": 20, "line_of_sight": false, "effects": [{"damage": 1}]},
                            "blast": {"target": "cell", "range": 20, "effects": [{"damage": 1}]})",
               .scenario = R"("fog": true, "sight": 3)"});
  std::string sent = state_text(scene.battle(), seat(scene, 0));
  for (int step = 0; step < 4; ++step) {
    for (int id = 2; id < 6; ++id)
      sent += Scene(scene).answer_to({.kind = engine::ActionKind::cast, .target = engine::EntityId{id}});
    for (int x = 0; x < 9; ++x)
      sent += Scene(scene).answer_to({.kind = engine::ActionKind::cast, .slot = 1, .at = engine::Cell{x, 2}});
    scene.move(Direction::e);
    sent += events_text(scene.battle(), seat(scene, 0)) + state_text(scene.battle(), seat(scene, 0));
  }
  return sent;
}

TEST(Secrets, WorldsThatDifferOnlyInAnUnseenMonsterSendTheSameBytes) {
  const std::string sent = all_that_is_sent({"A.......c", "#########", "a........"}, "");
  EXPECT_EQ(sent, all_that_is_sent({"A.......c", "#########", "......a.."}, R"("ai": "wander", "speed": 370)"));
  EXPECT_NE(sent, all_that_is_sent({"A......ac", "#########", "........."}, ""));
}

TEST(Secrets, IdsDoNotTellHowManyAreUnseen) {
  const std::string sent = all_that_is_sent({"A......c.", "#########", "a........"}, "");
  EXPECT_THAT(sent, HasSubstr(R"({"event":"appeared","entity":{"id":2,)"));
  EXPECT_EQ(sent, all_that_is_sent({"A......c.", "#########", "aaa.b..b."}, ""));
}

Scene rivals(const std::string& map, const std::string& scenario) {
  return Scene({.map = {map},
                .actors = R"("A": {"skills": ["mend", "gun"], "items": {"elixir": 2}})",
                .skills = R"("mend": {"cost": 0, "cooldown": 3, "effects": [{"heal": 1}]},
                             "gun": {"target": "direction", "effects": [{"fire": "shot"}]})",
                .items = R"("elixir": {"cost": 0, "effects": [{"heal": 1}]})",
                .legend = R"("B": {"team": "red"})",
                .scenario = scenario,
                .pack = R"("objects": {"shot": {"speed": 0.6}})"});
}

TEST(Secrets, EnemiesAndSpectatorsGetNoItemsOrCooldownsEvenWithoutFog) {
  Scene scene = rivals("AB", "");
  for (const Viewer other : {seat(scene, 1), Viewer{}})
    EXPECT_THAT(state_text(scene.battle(), other), Not(HasSubstr("elixir")));
  scene.cast(0);
  EXPECT_THAT(events_text(scene.battle(), seat(scene, 0)), HasSubstr(R"("cooldowns":[4,0])"));
  EXPECT_THAT(events_text(scene.battle(), seat(scene, 1)), Not(HasSubstr("cooldowns")));
  scene.use("elixir");
  EXPECT_THAT(events_text(scene.battle(), seat(scene, 1)), AllOf(HasSubstr("used"), Not(HasSubstr("left"))));
}

TEST(Secrets, AnUnseenEnemysFreeActionSendsNoUpdate) {
  Scene scene = rivals("A......B", R"("fog": true, "sight": 2)");
  scene.cast(0);
  EXPECT_FALSE(hears(scene.battle(), seat(scene, 1)));
}

TEST(Secrets, AShotOutOfTheDarkDoesNotTellWhereItWasFired) {
  Scene scene = rivals("A......B", R"("fog": true, "sight": 2)");
  scene.cast(1, Direction::e);
  scene.wait();
  const protocol::State state = parse_state(state_text(scene.battle(), seat(scene, 1)));
  ASSERT_EQ(state.entities.size(), 2);
  EXPECT_GE(state.entities[1].at[0], 5);
  EXPECT_DOUBLE_EQ(state.entities[1].position(11)[0], 6);
}

}  // namespace

}  // namespace fray::view
