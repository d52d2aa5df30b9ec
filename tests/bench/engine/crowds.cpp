#include <nlohmann/json.hpp>

#include "work.hpp"

namespace fray::bench {
namespace {

using nlohmann::json;

constexpr int most_teams = 40;
constexpr int energy_per_turn = 1000;

int speed_of(int team) { return 50 + (50 * (team % 4)); }

// A scenario needs a seat. This one's actor is so slow that it costs nothing.
engine::Battle field_of_wanderers(int actors, int width, int height) {
  json pack = {{"format", 1}, {"name", "crowd"}, {"actors", {{"onlooker", {{"hp", 1'000'000'000}, {"speed", 1}}}}}};
  json spawns = json::array();
  const int teams = std::min(actors, most_teams);
  for (int team = 0; team < teams; ++team) {
    const std::string name = fmt::format("kind{}", team);
    pack["actors"][name] = {{"hp", 1'000'000'000}, {"speed", speed_of(team)}, {"attack", "2d6"}, {"ai", "wander"}};
    spawns.push_back({{"actor", name}, {"team", name}, {"at", "random"}, {"count", actors / teams}});
  }
  // It takes the place of one wanderer where that would pass the limit on spawns.
  if (actors == 100'000) spawns[0]["count"] = (actors / teams) - 1;
  spawns.push_back({{"actor", "onlooker"}, {"team", "onlookers"}, {"at", "random"}, {"seat", 0}});
  pack["scenarios"]["crowd"] = {{"map", std::vector(height, std::string(width, '.'))},
                                {"fog", false},
                                {"tick_rate", 20},
                                {"victory", "none"},
                                {"spawns", spawns}};
  return engine::Battle(
      replay::Origin{content::load_pack({{"pack.json", pack.dump()}}, "crowd"), "crowd", "1"}.setup());
}

// Returns how many events there were.
std::size_t advance(engine::Battle& battle, int ticks) {
  must(battle.apply(engine::Advance{ticks}));
  std::size_t events = battle.events().size();
  for (; battle.needs_advance(); events += battle.events().size()) must(battle.apply(engine::Advance{}));
  return events;
}

void wanderers(benchmark::State& state, int actors, int width, int height) {
  engine::Battle battle = field_of_wanderers(actors, width, height);
  must(battle.apply(engine::Start{}));
  // In this time the slowest takes one turn, and the fastest four.
  constexpr int ticks = 20;
  std::int64_t turns = 0;
  for (const engine::Entity& entity : battle.world().entities) turns += entity.pace.speed * ticks / energy_per_turn;
  std::size_t events = 0;
  while (state.KeepRunning()) events += advance(battle, ticks);
  state.SetItemsProcessed(turns * state.iterations());
  state.counters["events_per_turn"] = static_cast<double>(events) / static_cast<double>(state.items_processed());
  show_checksum(state, battle.digest());
}

// With the digest, as a server runs it.
void tick_of_10000_objects(benchmark::State& state, bool with_digest) {
  engine::Battle battle(origin_in("server/packs/barrage", "swarm").setup());
  must(battle.apply(engine::Start{}));
  std::uint64_t digests = 0;
  while (state.KeepRunning()) {
    advance(battle, 1);
    if (with_digest) digests += battle.digest();
  }
  state.SetItemsProcessed(state.iterations());
  show_checksum(state, digests + battle.digest());
}

// NOLINTBEGIN: the library's macros register each case in a global.
BENCHMARK_CAPTURE(wanderers, 10, 10, 40, 25)->Iterations(200'000);
BENCHMARK_CAPTURE(wanderers, 10000, 10'000, 1000, 1000)->Iterations(200);
BENCHMARK_CAPTURE(wanderers, 100000, 100'000, 1000, 1000)->Iterations(20);
BENCHMARK_CAPTURE(tick_of_10000_objects, rules, false)->Iterations(200);
BENCHMARK_CAPTURE(tick_of_10000_objects, digested, true)->Iterations(200);
// NOLINTEND

}  // namespace
}  // namespace fray::bench
