#include "fray/engine/rules/placement.hpp"

#include <algorithm>
#include <memory>
#include <tuple>

#include "fray/engine/space/floors.hpp"
#include "fray/engine/space/room.hpp"

namespace fray::engine {
namespace {

constexpr int tries_for_a_place = 100;
// Holds cells for an actor that has no id yet.
constexpr EntityId placeholder{-1};

bool may_stand_anywhere(const Plan& plan) {
  const auto* landmark = std::get_if<Landmark>(&plan.spawn->at);
  return landmark != nullptr && *landmark == Landmark::random;
}

struct Applicant {
  // The lowest chooses first.
  std::tuple<bool, bool, bool, int, int> rank() const {
    const bool names_its_cell = is_first_copy && std::holds_alternative<Cell>(plan->spawn->at);
    const Size size = plan->size;
    return {!plan->spawn->seat, !names_its_cell, may_stand_anywhere(*plan), -size.width * size.height, number};
  }

  const Plan* plan = nullptr;
  // Among the list's entities.
  int number = 0;
  bool is_first_copy = false;
};

void mark(World& world, const Box& box, EntityId occupant) {
  box.each_cell([&](Cell cell) { world.indexes.occupants[cell] = occupant; });
}

// What a script draws is not known without running it, so an open floor stands in.
World bare_floors(const Pack& pack, const Scenario& scenario) {
  auto bare = std::make_shared<Scenario>();
  bare->floors = scenario.floors;
  bare->sight = scenario.sight;
  for (FloorPlan& plan : bare->floors) {
    const auto* generator = std::get_if<Generator>(&plan);
    if (generator != nullptr && generator->script != nullptr)
      plan = std::make_shared<const Grid<Tile>>(generator->size, Tile::floor);
  }
  return empty_world({.pack = {bare, &pack}, .scenario = bare});
}

}  // namespace

Cell wanted_cell(const World& world, const Plan& plan, Roller& roller) {
  const Floor& floor = world.terrain.floors.at(plan.floor);
  if (const Cell* cell = std::get_if<Cell>(&plan.spawn->at)) return floor.box.at + *cell;
  const Landmark landmark = std::get<Landmark>(plan.spawn->at);
  if (landmark != Landmark::random) return landmark == Landmark::start ? floor.start : floor.exit;
  Cell found = floor.exit;
  for (int tries = 0; tries < tries_for_a_place; ++tries) {
    const int x = roller.below(floor.box.size.width);
    const int y = roller.below(floor.box.size.height);
    const Cell cell = floor.box.at + Cell{x, y};
    if (world.terrain[cell] != Tile::floor || !world.has_room({cell, plan.size})) continue;
    found = cell;
    if (!plan.spawn->is_actor() || !within(cell - floor.start, world.scenario().sight)) break;
  }
  return found;
}

Placement find_places(World& world, const Plans& plans, std::optional<Cell> rally) {
  const std::ptrdiff_t most = limits::entities - std::ssize(world.entities) - std::ssize(world.arriving);
  std::vector<Applicant> applicants;
  int entities = 0;
  for (const Plan& plan : plans) {
    if (entities + plan.count > most) return {.misfit = &plan};
    for (int copy = 0; copy < plan.count && plan.spawn->is_actor() && !plan.spawn->reserve; ++copy)
      applicants.push_back({&plan, entities + copy, plan.is_first && copy == 0});
    entities += plan.count;
  }
  Placement placement{std::vector<Cell>(entities)};
  if (!world.has_map()) return placement;

  std::ranges::sort(applicants, {}, &Applicant::rank);
  RoomFinder room;
  std::vector<Box> taken;
  for (const auto& [plan, number, is_first_copy] : applicants) {
    std::int64_t draws = 0;
    Roller roller(world.setup.key, stream::placing(EntityId{number_of(world.last_id) + number}), draws);
    const Size size = plan->size;
    const Box wanted{rally ? *rally : wanted_cell(world, *plan, roller), size};
    const std::optional<Cell> at = room.near_or_far(world, world.effort(), wanted, !rally && may_stand_anywhere(*plan));
    if (!at) {
      placement.misfit = plan;
      break;
    }
    placement.cells[number] = *at;
    mark(world, taken.emplace_back(Box{*at, size}), placeholder);
  }
  for (const Box& box : taken) mark(world, box, EntityId::none);
  return placement;
}

std::optional<Misfit> find_misfit(const Pack& pack, const Scenario& scenario) {
  if (scenario.floors.empty()) return {};
  World world = bare_floors(pack, scenario);
  const Plans first = worst_plans(scenario.spawns);
  if (const Plan* misfit = find_places(world, first).misfit)
    return Misfit{{}, static_cast<std::size_t>(misfit->spawn - scenario.spawns.data()), misfit->floor};

  // While the battle goes on, a seated actor stands somewhere.
  const auto seated = std::ranges::find_if(scenario.spawns, [](const Spawn& plan) { return plan.seat.has_value(); });
  const bool shares_the_floor = seated != scenario.spawns.end() && scenario.floors.size() == 1;
  const Spawn bystander{.kind = shares_the_floor ? seated->kind : nullptr, .at = Landmark::random};
  for (std::size_t wave = 0; wave < scenario.waves.size(); ++wave) {
    const std::vector<Spawn>& spawns = scenario.waves[wave].spawns;
    Plans plans = worst_plans(spawns);
    plans.push_back(worst_plan(bystander, 0));
    const Plan* misfit = find_places(world, plans).misfit;
    if (misfit == nullptr || spawns.empty()) continue;
    if (misfit->spawn == &bystander) --misfit;
    return Misfit{wave, static_cast<std::size_t>(misfit->spawn - spawns.data()), misfit->floor};
  }
  return {};
}

}  // namespace fray::engine
