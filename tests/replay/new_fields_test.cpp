// What a later release may add without disturbing the matches and recordings of today.
#include <gmock/gmock.h>

#include "fray/engine/codec/decoder.hpp"
#include "fray/engine/codec/digest.hpp"
#include "fray/replay/difference.hpp"
#include "fray/replay/reader.hpp"
#include "recordings.hpp"

namespace fray::engine {

// The state and an entity, each with further fields of the usual kinds.
template <class Today>
struct Later : Today {
  int number = 0;
  Tick deadline = never;
  std::vector<Variable> list;
  std::optional<Cell> place;
  Pace part;
};

template <class Value>
  requires Is<Value, Later<State>> || Is<Value, Later<Entity>>
void list_tagged(auto& field, Value& later) {
  using Today = std::conditional_t<Is<Value, Later<State>>, State, Entity>;
  list_tagged(field, static_cast<std::conditional_t<std::is_const_v<Value>, const Today, Today>&>(later));
  field(90, later.number);
  field(91, later.deadline, never);
  field(92, later.list);
  field(93, later.place);
  field(94, later.part);
}

}  // namespace fray::engine

namespace fray::replay {
namespace {

using engine::Entity;
using engine::Later;

struct LaterBattle {
  explicit LaterBattle(const engine::Battle& battle)
      : world(battle.world()), state{static_cast<const engine::State&>(world)} {
    for (const Entity& entity : world.entities) entities.push_back({entity});
  }

  std::uint64_t digest() const { return tagged_digest_of(world, state, entities); }

  const engine::World& world;
  Later<engine::State> state;
  std::vector<Later<Entity>> entities;
};

TEST(NewFields, OneThatIsUnusedMovesNoDigestOfTheCorpus) {
  int steps = 0;
  for (const auto& file : corpus_of(engine::latest_rules.version)) {
    std::ifstream in(file, std::ios::binary);
    Reader reader(in);
    engine::Battle battle(reader.origin().setup());
    for (; auto step = reader.next(); ++steps) {
      ASSERT_FALSE(play_again(battle, *step));
      ASSERT_EQ(LaterBattle(battle).digest(), step->digest()) << file << ", step " << step->number;
    }
  }
  EXPECT_GT(steps, 1000);
}

engine::Battle fresh_duel() {
  return engine::Battle(Origin{content::load_pack(kit::source_path("server/packs/primer")), "duel", "1"}.setup());
}

TEST(NewFields, EachMovesTheDigestOnceItIsUsed) {
  const engine::Battle battle = fresh_duel();
  LaterBattle later(battle);
  std::set<std::uint64_t> digests{battle.digest()};
  const auto is_new = [&] { return digests.insert(later.digest()).second; };

  EXPECT_FALSE(is_new());
  later.state.number = 1;
  EXPECT_TRUE(is_new());
  later.entities.front().deadline = 0;
  EXPECT_TRUE(is_new());
  later.entities.front().list.emplace_back();
  EXPECT_TRUE(is_new());
  later.entities.back().place.emplace();
  EXPECT_TRUE(is_new());
  later.entities.back().part.speed = 1;
  EXPECT_TRUE(is_new());
}

TEST(NewFields, AnOlderSaveGivesThemTheirDefaultsAndANewerOneIsRefused) {
  const engine::Battle battle = fresh_duel();
  const auto carried = [&](const auto& from, auto& to) {
    engine::ByteWriter bytes;
    engine::Encoder(bytes, battle.world().scenario()).put(from);
    engine::ByteReader reader(bytes.bytes());
    engine::Decoder(reader, battle.world().setup).get(to);
  };

  Entity today = battle.world().entities.front();
  Later<Entity> later{{}, 7, 7, {{"old", 7}}};
  carried(today, later);
  EXPECT_TRUE(static_cast<const Entity&>(later) == today);
  EXPECT_EQ(std::tuple(later.number, later.deadline, later.list.size()), std::tuple(0, engine::never, 0U));

  later.number = 1;
  EXPECT_THROW(carried(later, today), std::logic_error);
}

TEST(NewFields, OneThatIsAddedToAnEventIsADifferenceOnlyIfTheDigestMoves) {
  const std::string was =
      R"({"tick":1,"events":[{"event":"spawned","entity":{"id":2,"items":[{"name":"a"}]}}],"digest":"01"})";
  const std::string now = replaced(was, R"("name":"a")", R"("name":"a","weight":3)");

  EXPECT_FALSE(first_difference(was, now, {}));
  EXPECT_EQ(first_difference(was, replaced(now, "01", "02"), {}).value().field, "entity.items.0.weight");
  EXPECT_EQ(first_difference(now, was, {}).value().field, "entity.items.0.weight");
}

}  // namespace
}  // namespace fray::replay
