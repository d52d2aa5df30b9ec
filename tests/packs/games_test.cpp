#include <set>

#include <gtest/gtest.h>

#include "game.hpp"

namespace fray::engine {
namespace {

TEST(Dungeon, TheClericsThreeFreeSkillsDependOnTheirOrder) {
  const auto hp_after = [](const std::vector<const char*>& skills) {
    Game game("dungeon", "delve",
              R"({"spawns": [{"index": 0, "actor": "cleric", "hp": 20, "resources": {"faith": 8}}]})");
    for (const char* skill : skills) game.cast(skill);
    return game.hp();
  };
  EXPECT_EQ(hp_after({"mend", "sanctuary", "martyrdom"}), 30);
  EXPECT_EQ(hp_after({"martyrdom", "sanctuary", "mend"}), 14);
}

TEST(Dungeon, StartsWithOneHeroAndLetsAFriendJoinAsAnyClass) {
  Game game("dungeon", "descent", "{}", {{Seat{1}, Seat{2}, Seat{3}}});
  EXPECT_EQ(std::pair(game.world().terrain.floors.size(), game.world().has_fog()), std::pair(std::size_t{3}, true));
  game.apply(Enter{Seat{3}, "mage"});
  game.act(Action::wait());
  const Entity& friend_of_hero = game.world().get(game.world()[Seat{3}].actors.at(0));
  EXPECT_EQ(std::pair(friend_of_hero.actor().kind->name, steps(friend_of_hero.at - game.hero().at)),
            std::pair(std::string("mage"), 1));
}

TEST(Dungeon, HasAtLeastEightKindsOfMonsterBesideItsBoss) {
  const Game game("dungeon", "descent");
  std::set<std::string> kinds;
  for (const Entity& entity : game.world().entities) {
    if (entity.is_actor() && !entity.seat && !entity.actor().vital) kinds.insert(entity.actor().kind->name);
  }
  EXPECT_GE(kinds.size(), 8);
}

TEST(Arena, BloomSavesAWardenWhomACounterBroughtToNothing) {
  const char* cornered =
      R"({"spawns": [{"index": 0, "actor": "warden", "hp": 3, "at": [11, 4], "resources": {"focus": 6}}]})";
  Game saved("arena", "yard", cornered);
  saved.cast("bloom");
  saved.act(Action::move(Direction::e));
  EXPECT_GE(saved.hp(), 5);
  Game lost("arena", "yard", cornered);
  lost.act(Action::move(Direction::e));
  EXPECT_FALSE(lost.hero().alive());
}

TEST(Arena, SuddenDeathEndsAStandOff) {
  Game game("arena", "skirmish");
  for (int turn = 0; turn < 120 && !game.world().open_turns.empty(); ++turn)
    game.apply(Command{game.world().open_turns.at(0).seat, Action::wait()});
  EXPECT_EQ(game.world().outcome.value().reason, Ending::last_team);
}

TEST(Barrage, AShipMovesWhileItFires) {
  Game game("barrage", "sortie");
  game.act({.kind = ActionKind::hold, .direction = Direction::w, .slots = {0}});
  game.apply(Advance{10});
  EXPECT_EQ(game.hero().at, (Cell{6, 17}));
  EXPECT_EQ(std::ranges::count_if(game.world().entities, [](const Entity& entity) { return !entity.is_actor(); }), 3);
}

TEST(Barrage, TheSwarmKeepsTenThousandObjectsOfMixedSizeSpeedAndColour) {
  Game game("barrage", "swarm");
  game.apply(Advance{3});
  int objects = 0;
  std::set<int> widths;
  std::set<int> speeds;
  std::set<std::string> colours;
  for (const Entity& entity : game.world().entities) {
    const auto* object = std::get_if<Object>(&entity.body);
    if (object == nullptr) continue;
    ++objects;
    widths.insert(entity.size.width);
    speeds.insert(object->velocity.x);
    colours.insert(object->kind->look.color);
  }
  EXPECT_EQ(std::tuple(objects, widths.size(), colours.size()), std::tuple(10'000, 4, 7));
  EXPECT_GT(speeds.size(), 1000);
}

}  // namespace
}  // namespace fray::engine
