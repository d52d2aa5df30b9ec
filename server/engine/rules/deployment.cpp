#include "fray/engine/rules/deployment.hpp"

#include <set>

#include "fray/engine/rules/actors/body.hpp"
#include "fray/engine/rules/actors/death.hpp"
#include "fray/engine/rules/life_cycle.hpp"
#include "fray/engine/rules/objects/objects.hpp"
#include "fray/engine/rules/placement.hpp"
#include "fray/engine/rules/triggers.hpp"
#include "fray/engine/space/floors.hpp"
#include "fray/engine/space/room.hpp"

namespace fray::engine {
namespace {

// One list of spawns on its way into the world.
class Deployment {
 public:
  // With `rally`, actors gather there instead of at their own places.
  explicit Deployment(World& world, std::optional<Cell> rally = {}) : world_(world), rally_(rally) {}

  // Null once they are all in. Otherwise none is, and this is the first that has no room.
  const Plan* add_all(const Plans& plans) {
    if (world_.rules().places_every_spawn) {
      Placement placement = find_places(world_, plans, rally_);
      if (placement.misfit != nullptr) return placement.misfit;
      cells_ = std::move(placement.cells);
    }
    for (const Plan& plan : plans) add(plan);
    form_pools();
    return nullptr;
  }

 private:
  void add(const Plan& plan) {
    const std::string& pool = plan.spawn->pool;
    for (int copy = 0; copy < plan.count; ++copy, ++number_) {
      std::int64_t draws = 0;
      Roller roller(world_.setup.key, stream::placing(world_.last_id), draws);
      Entity entity = make(plan, roller);
      const std::optional<Cell> at = place(plan, entity, roller);
      if (!at) continue;
      entity.at = *at;
      const std::size_t index = world_.arriving.size();
      if (spawn(world_, std::move(entity)) != EntityId::none && !pool.empty()) pools_[pool].push_back(index);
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

  Entity make(const Plan& plan, Roller& roller) {
    const Spawn& spawn = *plan.spawn;
    if (plan.what.item != nullptr) return make_pickup(*plan.what.item, 1, {});
    if (plan.what.object != nullptr) {
      Point velocity = spawn.velocity;
      velocity.x += roller.below((2 * spawn.scatter) + 1) - spawn.scatter;
      velocity.y += roller.below((2 * spawn.scatter) + 1) - spawn.scatter;
      return make_object(*plan.what.object, spawn.team, {}, velocity);
    }
    const bool leads_seat = spawn.seat && seats_met_.insert(*spawn.seat).second;
    const ActorKind* chosen = leads_seat ? find_class(world_.scenario(), world_[*spawn.seat].actor_class) : nullptr;
    return make_actor(world_, chosen != nullptr ? *chosen : *plan.what.actor, spawn);
  }

  std::optional<Cell> place(const Plan& plan, const Entity& entity, Roller& roller) {
    if (!world_.has_map() || entity.in_reserve()) return Cell{};
    if (entity.is_actor() && !cells_.empty()) return cells_[number_];
    const Cell wanted = rally_ ? *rally_ : wanted_cell(world_, plan, roller);
    return entity.is_actor() ? room_.near(world_, world_.effort(), {wanted, entity.size}) : wanted;
  }

  World& world_;
  std::optional<Cell> rally_;
  // Empty under rules that find each actor's place as it comes.
  std::vector<Cell> cells_;
  std::size_t number_ = 0;
  RoomFinder room_;
  std::set<Seat> seats_met_;
  // Places in `arriving`.
  std::map<std::string_view, std::vector<std::size_t>> pools_;
};

bool is_due(const World& world, int wave) {
  if (const std::optional<Tick> tick = world.scenario().waves[wave].tick) return world.scenario_tick() >= *tick;
  return (world.indexes.census.living() & world.indexes.spawn_teams.of_wave[wave]) == 0;
}

}  // namespace

World deploy(const Setup& setup, const std::vector<SeatState>& seats) {
  World world = empty_world(setup);
  if (!seats.empty()) world.seats = seats;
  for (SeatState& seat : world.seats) seat.actors.clear();
  const Plans plans = roll_plans(world.scenario(), /*wave=*/{}, setup.key);
  std::size_t entities = 0;
  for (const Plan& plan : plans) entities += plan.count;
  world.arriving.reserve(std::min<std::size_t>(entities, limits::entities));
  if (const Plan* misfit = Deployment(world).add_all(plans)) {
    throw NoRoomToStart("with this seed, floor " + std::to_string(misfit->floor) + " has no room for all its actors");
  }
  join_and_leave(world);
  world.step.events.clear();
  world.step.changes.clear();
  return world;
}

bool is_a_wave_due(const World& world) {
  return world.waves_called < std::ssize(world.scenario().waves) && is_due(world, world.waves_called);
}

bool bring_waves(World& world) {
  while (is_a_wave_due(world)) {
    const Plans plans = roll_plans(world.scenario(), world.waves_called, world.setup.key);
    if (Deployment(world).add_all(plans) != nullptr) return false;
    world.emit(event::WaveCalled{++world.waves_called});
    set_off_for_all(world, When::wave);
  }
  return true;
}

bool bring_in(World& world, Seat seat) {
  const Team team = world.team_of(seat);
  const auto mate = std::ranges::find_if(
      world.entities, [&](const Entity& entity) { return entity.seat && entity.team == team && entity.alive(); });
  const Plans plans = plans_of_seat(world.scenario(), seat);
  const std::optional<Cell> rally = mate == world.entities.end() ? std::nullopt : std::optional(mate->at);
  if (Deployment(world, rally).add_all(plans) != nullptr) return false;
  set_controller(world, seat, Controller::player);
  return true;
}

void withdraw_seat(World& world, Seat seat) {
  set_controller(world, seat, Controller::resigned);
  for (const EntityId id : world[seat].actors) kill_outright(world, world.get(id));
  // A late joiner's actors may still be on their way in.
  std::erase_if(world.arriving, [&](const Entity& entity) {
    if (entity.seat == seat) give_up_place(world, entity);
    return entity.seat == seat;
  });
}

const ActorKind* find_class(const Scenario& scenario, std::string_view name) {
  const auto found = std::ranges::find_if(scenario.classes, [&](const ActorKind* kind) { return kind->name == name; });
  return found == scenario.classes.end() ? nullptr : *found;
}

}  // namespace fray::engine
