#include "fray/engine/rules/deployment.hpp"

#include <set>

#include "fray/engine/rules/actors/body.hpp"
#include "fray/engine/rules/life_cycle.hpp"
#include "fray/engine/rules/objects/objects.hpp"
#include "fray/engine/space/floors.hpp"
#include "fray/engine/space/paths.hpp"

namespace fray::engine {
namespace {

constexpr int tries_for_a_place = 100;

// One list of spawns on its way into the world.
class Deployment {
 public:
  // With `rally`, actors gather there instead of at their own places.
  explicit Deployment(World& world, std::optional<Cell> rally = {}) : world_(world), rally_(rally) {}

  void add(const Spawn& plan) {
    for (int copy = 0; copy < plan.count; ++copy) {
      std::int64_t draws = 0;
      Roller roller(world_.setup.key, stream::placing(world_.last_id), draws);
      Entity entity = make(plan, roller);
      const std::optional<Cell> at = place(plan, entity, roller);
      if (!at) continue;
      entity.at = *at;
      const std::size_t index = world_.arriving.size();
      if (spawn(world_, std::move(entity)) != EntityId::none && !plan.pool.empty()) pools_[plan.pool].push_back(index);
    }
  }

  void form_pools() {
    for (const auto& [name, members] : pools_) {
      Health sum{0, 0};
      bool invincible = false;
      for (const std::size_t index : members) {
        const Ledger& own = world_.arriving[index].actor().ledger;
        sum = {as_amount(sum.hp + own.hp()), as_amount(sum.max_hp + own.max_hp())};
        invincible |= own.invincible();
      }
      for (const std::size_t index : members) {
        Actor& actor = world_.arriving[index].actor();
        actor.pool = world_.arriving[members.front()].id;
        actor.ledger = Ledger(sum, world_.pack().death);
        actor.ledger.set_invincible(invincible);
      }
    }
  }

 private:
  Entity make(const Spawn& plan, Roller& roller) {
    if (plan.item != nullptr) return make_pickup(*plan.item, 1, {});
    if (plan.object != nullptr) {
      Point velocity = plan.velocity;
      velocity.x += roller.below((2 * plan.scatter) + 1) - plan.scatter;
      velocity.y += roller.below((2 * plan.scatter) + 1) - plan.scatter;
      return make_object(*plan.object, plan.team, {}, velocity);
    }
    const bool leads_seat = plan.seat && seats_met_.insert(*plan.seat).second;
    const ActorKind* chosen = leads_seat ? find_class(world_.scenario(), world_[*plan.seat].actor_class) : nullptr;
    return make_actor(world_.pack(), chosen != nullptr ? *chosen : *plan.kind, plan);
  }

  std::optional<Cell> place(const Spawn& plan, const Entity& entity, Roller& roller) {
    if (!world_.has_map()) return Cell{};
    const Cell wanted = rally_ ? *rally_ : wanted_cell(plan, entity.size, roller);
    return entity.is_actor() ? room_.near(world_, world_.effort(), {wanted, entity.size}) : wanted;
  }

  Cell wanted_cell(const Spawn& plan, Size size, Roller& roller) const {
    const Floor& floor = world_.terrain.floors.at(plan.floor);
    if (const Cell* cell = std::get_if<Cell>(&plan.at)) return floor.box.at + *cell;
    const Landmark landmark = std::get<Landmark>(plan.at);
    if (landmark != Landmark::random) return landmark == Landmark::start ? floor.start : floor.exit;
    Cell found = floor.exit;
    for (int tries = 0; tries < tries_for_a_place; ++tries) {
      const int x = roller.below(floor.box.size.width);
      const int y = roller.below(floor.box.size.height);
      const Cell cell = floor.box.at + Cell{x, y};
      if (world_.terrain[cell] != Tile::floor || !world_.has_room({cell, size})) continue;
      found = cell;
      if (plan.kind == nullptr || !within(cell - floor.start, world_.scenario().sight)) break;
    }
    return found;
  }

  World& world_;
  std::optional<Cell> rally_;
  RoomFinder room_;
  std::set<Seat> seats_met_;
  // Places in `arriving`.
  std::map<std::string_view, std::vector<std::size_t>> pools_;
};

void deploy_all(World& world, const std::vector<Spawn>& spawns) {
  Deployment deployment(world);
  for (const Spawn& plan : spawns) deployment.add(plan);
  deployment.form_pools();
}

bool is_due(const World& world, int wave) {
  if (const std::optional<Tick> tick = world.scenario().waves[wave].tick) return world.tick >= *tick;
  return (world.indexes.census.living() & world.indexes.spawn_teams.of_wave[wave]) == 0;
}

void bring_in(World& world, Seat seat) {
  const Team team = world.team_of(seat);
  const auto mate = std::ranges::find_if(
      world.entities, [&](const Entity& entity) { return entity.seat && entity.team == team && entity.alive(); });
  Deployment deployment(world, mate == world.entities.end() ? std::nullopt : std::optional(mate->at));
  for (const Spawn& plan : world.scenario().spawns) {
    if (plan.seat == seat) deployment.add(plan);
  }
  deployment.form_pools();
  set_controller(world, seat, Controller::player);
}

}  // namespace

World deploy(const Setup& setup, const std::vector<SeatState>& seats) {
  World world = empty_world(setup);
  if (!seats.empty()) world.seats = seats;
  for (SeatState& seat : world.seats) seat.actors.clear();
  std::size_t entities = 0;
  for (const Spawn& plan : world.scenario().spawns) entities += plan.count;
  world.arriving.reserve(std::min<std::size_t>(entities, limits::entities));
  deploy_all(world, world.scenario().spawns);
  join_and_leave(world);
  world.step.events.clear();
  return world;
}

void bring_reinforcements(World& world) {
  const std::vector<Wave>& waves = world.scenario().waves;
  while (world.waves_called < std::ssize(waves) && is_due(world, world.waves_called)) {
    deploy_all(world, waves[world.waves_called].spawns);
    world.emit(event::WaveCalled{++world.waves_called});
  }
  for (int seat = 0; seat < std::ssize(world.seats); ++seat) {
    if (world.seats[seat].controller == Controller::entering) bring_in(world, static_cast<Seat>(seat));
  }
}

const ActorKind* find_class(const Scenario& scenario, std::string_view name) {
  const auto found = std::ranges::find_if(scenario.classes, [&](const ActorKind* kind) { return kind->name == name; });
  return found == scenario.classes.end() ? nullptr : *found;
}

}  // namespace fray::engine
