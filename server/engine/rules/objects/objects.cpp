#include "fray/engine/rules/objects/objects.hpp"

#include "fray/engine/rules/actors/death.hpp"
#include "fray/engine/rules/bookings.hpp"
#include "fray/engine/rules/effects/applying.hpp"
#include "fray/engine/rules/life_cycle.hpp"
#include "fray/engine/rules/objects/flight.hpp"
#include "fray/engine/rules/triggers.hpp"
#include "fray/engine/space/fog.hpp"

namespace fray::engine {
namespace {

Use use_of(const World& world, const Entity& entity, const Object& object) {
  const EntityId user = world.find(object.owner) != nullptr ? object.owner : entity.id;
  const Cell centre = entity.at + Cell{(entity.size.width - 1) / 2, (entity.size.height - 1) / 2};
  return {.source = {Cause::object, user, object.kind},
          .origin = centre,
          .aim = centre,
          .occasion = {.source = {object.kind}, .cause = Cause::object}};
}

std::vector<EntityId> actors_under(const World& world, const Entity& entity, const Object& object) {
  std::vector<EntityId> found;
  entity.box().each_cell([&](Cell cell) {
    const Entity* actor = world.actor_at(cell);
    if (actor == nullptr || std::ranges::count(found, actor->id) > 0) return;
    if (entity.team == no_team || on_side(object.kind->hits, entity, *actor)) found.push_back(actor->id);
  });
  std::ranges::sort(found);
  return found;
}

[[gnu::noinline]] bool hit_newly_met(World& world, Entity& entity, Object& object) {
  const std::vector<EntityId> now = actors_under(world, entity, object);
  const std::vector<EntityId> before = std::exchange(object.touching, now);
  for (const EntityId id : now) {
    if (std::ranges::count(before, id) > 0) continue;
    Use use = use_of(world, entity, object);
    // A push goes the way of the shot.
    if (object.velocity != Point{}) use.origin = use.aim - offset(heading({object.velocity.x, object.velocity.y}));
    if (is_solid(world.terrain[use.origin])) use.origin = use.aim;
    use.targets.push_back({id});
    if (world.step.steering == nullptr) world.step.in_flight = entity.id;
    apply_effects(world, object.kind->on_hit, use);
    world.step.in_flight = EntityId::none;
    if (object.pierced == object.kind->pierce) return false;
    if (object.kind->pierce != limits::endless) ++object.pierced;
  }
  return true;
}

// Hits those whom it has newly met. False if that uses it up.
bool touch(World& world, Entity& entity, Object& object) {
  if (object.kind->on_hit.empty()) return true;
  const auto is_taken = [&](Cell cell) { return world.actor_at(cell) != nullptr; };
  return (object.touching.empty() && !entity.box().any_cell(is_taken)) || hit_newly_met(world, entity, object);
}

Flight run_course(World& world, Entity& entity, Object& object, std::vector<Cell>* path = nullptr) {
  const ObjectKind& kind = *object.kind;
  const Tick age = world.tick - object.born;
  if (kind.repeat_ticks && age % *kind.repeat_ticks == 0) object.touching.clear();
  if (!touch(world, entity, object)) return Flight::stopped;
  const auto goes_on = [&] {
    if (path != nullptr) path->push_back(entity.at);
    return touch(world, entity, object);
  };
  // A copy would be allocated.
  const Flight flight =
      object.velocity == Point{} ? Flight::steady : fly(world.terrain, entity, object, std::cref(goes_on));
  return kind.lifetime_ticks && age >= *kind.lifetime_ticks && flight != Flight::left_field ? Flight::stopped : flight;
}

void set_off_ending(World& world, const Entity& entity, const Object& object, Flight flight) {
  if (flight == Flight::stopped) apply_effects(world, object.kind->on_expire, use_of(world, entity, object));
  set_off(world, When::death, entity);
}

}  // namespace

Entity make_object(const ObjectKind& kind, Team team, Cell at, Point velocity) {
  const bool needs_turns = velocity != Point{} || kind.lifetime_ticks || !kind.on_hit.empty() ||
                           has_trigger(kind.passives, When::turn_start);
  return {.team = team,
          .at = at,
          .size = kind.size,
          .pace = {.speed = needs_turns ? standard_cost : 0},
          .body = Object{.kind = &kind, .velocity = velocity, .variables = kind.variables}};
}

Entity make_pickup(const Ability& item, int count, Cell at) {
  return {.at = at, .body = Pickup{&item, count, item.variables}};
}

void start(World& world, Entity& entity, Object& object) {
  object.position = point_of(entity.at);
  object.born = object.turned = object.since = world.tick_for(entity);
  // A shot does not hit the one who fires it on its way out.
  if (object.velocity != Point{} && object.owner != EntityId::none) object.touching = {object.owner};
}

std::vector<Cell> play_ahead(World& world, Entity entity) {
  Object& object = std::get<Object>(entity.body);
  start(world, entity, object);
  const Tick now = world.tick;
  std::vector<Cell> path;
  Flight flight = Flight::steady;
  // One that lies still is played for one tick.
  const int ticks = object.velocity == Point{} ? 1 : 4 * limits::range;
  for (int tick = 1; tick <= ticks && (flight == Flight::steady || flight == Flight::bounced); ++tick) {
    world.tick = object.born + tick;
    world.effort() += effort_of::cell;
    flight = run_course(world, entity, object, &path);
    if (std::ssize(path) >= std::ptrdiff_t{2} * limits::range) break;
  }
  if (flight == Flight::stopped) apply_effects(world, object.kind->on_expire, use_of(world, entity, object));
  world.tick = now;
  return path;
}

void meet(World& world, Entity& entity) {
  auto& object = std::get<Object>(entity.body);
  if (touch(world, entity, object)) return;
  set_off_ending(world, entity, object, Flight::stopped);
  remove(world, entity);
}

void play_turn(World& world, Entity& entity, Object& object) {
  world.effort() += effort_of::object_turn;
  world.usage = {};
  if (!object.kind->passives.triggers.empty()) set_off(world, When::turn_start, entity);
  entity.previous = entity.at;
  const bool was_moving = object.velocity != Point{};
  const Flight flight = run_course(world, entity, object);
  const bool ends = flight == Flight::stopped || flight == Flight::left_field;
  if (ends) {
    object.position = point_of(entity.at);
    object.velocity = {};
  }
  if (was_moving) {
    object.since = world.tick;
    if (flight != Flight::steady) object.turned = world.tick;
    const Teams watching = entity.seen_by;
    if (world.has_fog()) {
      world.indexes.by_cell.move(entity.id, entity.previous, entity.at);
      update_watchers(world, entity);
    }
    if (flight != Flight::steady) {
      world.emit(event::Flew{entity.id, object.position, object.velocity, object.since}, watching & entity.seen_by);
    }
  }
  if (ends) set_off_ending(world, entity, object, flight);
  settle_ledgers(world);
  if (ends) return remove(world, entity);
  entity.pace.spend(world.tick, standard_cost);
  book_turn(world, entity);
}

}  // namespace fray::engine
