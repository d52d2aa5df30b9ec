#include "fray/engine/rules/plans.hpp"

namespace fray::engine {
namespace {

constexpr EntityId spawning_stream{-100};

// Each spawn has its own stretch of the stream, so that changing one shifts no other's rolls.
std::int64_t first_draw_of(std::optional<std::size_t> wave, std::size_t index) {
  const auto list = static_cast<std::int64_t>(wave ? *wave + 1 : 0);
  return (list << 48) + (static_cast<std::int64_t>(index) << 24);
}

void roll_for_floor(const Spawn& spawn, int floor, Roller& roller, Plans& plans) {
  Plan plan = worst_plan(spawn, floor);
  if (spawn.count_roll) plan.count = roller.roll(*spawn.count_roll);
  if (spawn.table == nullptr) return plans.push_back(plan);
  for (int copy = 0; copy < plan.count; ++copy) {
    const TableEntry* entry = draw_from(*spawn.table, floor, roller);
    require(entry != nullptr, "a spawn's table has something for each of its floors");
    plans.push_back({.spawn = &spawn, .what = *entry, .size = entry->size(), .floor = floor, .is_first = copy == 0});
  }
}

}  // namespace

Plans roll_plans(const Scenario& scenario, std::optional<std::size_t> wave, const DiceKey& key) {
  const std::vector<Spawn>& spawns = wave ? scenario.waves[*wave].spawns : scenario.spawns;
  Plans plans;
  plans.reserve(spawns.size());
  for (std::size_t index = 0; index < spawns.size(); ++index) {
    const Spawn& spawn = spawns[index];
    std::int64_t draws = first_draw_of(wave, index);
    Roller roller(key, spawning_stream, draws);
    for (int floor = spawn.floor; floor <= spawn.last_floor(); ++floor) roll_for_floor(spawn, floor, roller, plans);
  }
  return plans;
}

Plans plans_of_seat(const Scenario& scenario, Seat seat) {
  Plans plans;
  for (const Spawn& spawn : scenario.spawns) {
    // Nothing of a seat's spawn is left to chance, so its worst case is its only one.
    if (spawn.seat == seat) plans.push_back(worst_plan(spawn, spawn.floor));
  }
  return plans;
}

Plan worst_plan(const Spawn& spawn, int floor) {
  const TableEntry what{.actor = spawn.kind, .object = spawn.object, .item = spawn.item};
  const TableBand* band = spawn.table != nullptr ? spawn.table->band_for(floor) : nullptr;
  const Size size = band != nullptr ? band->footprint : what.size();
  return {.spawn = &spawn, .what = what, .size = size, .floor = floor, .count = spawn.count};
}

Plans worst_plans(const std::vector<Spawn>& spawns) {
  Plans plans;
  for (const Spawn& spawn : spawns) {
    for (int floor = spawn.floor; floor <= spawn.last_floor(); ++floor) plans.push_back(worst_plan(spawn, floor));
  }
  return plans;
}

}  // namespace fray::engine
