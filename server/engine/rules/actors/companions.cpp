#include "fray/engine/rules/actors/companions.hpp"

#include "fray/engine/model/items.hpp"
#include "fray/engine/rules/actors/body.hpp"
#include "fray/engine/rules/actors/reserve.hpp"
#include "fray/engine/rules/life_cycle.hpp"
#include "fray/engine/space/floors.hpp"

namespace fray::engine {
namespace {

Outfit outfit_like(const Actor& actor) {
  Outfit outfit{.stats = actor.stats,
                .resources = actor.resources,
                .skills = std::vector<const Ability*>(),
                .items = Tally<Ability>(),
                .experience = actor.experience,
                .variables = actor.variables,
                .ref = actor.ref};
  for (const Slot& slot : actor.slots) {
    if (!slot.is_forgotten) outfit.skills->push_back(slot.skill);
  }
  const auto copy = [&](const Zone* zone) {
    const std::span<const Item> items = items_in(actor, zone);
    outfit.zones.push_back({zone, {items.begin(), items.end()}});
  };
  copy(nullptr);
  for (const ZoneContents& own : actor.kind->zones) {
    if (own.zone != nullptr) copy(own.zone);
  }
  return outfit;
}

}  // namespace

const Entity* leader_of(const World& world, const Entity& follower) {
  if (!world.has_map()) return nullptr;
  const auto distance = [&](const Entity& other) { return squared(gap(follower.box(), other.box())); };
  const Entity* leader = nullptr;
  for (const SeatState& seat : world.seats) {
    for (const EntityId id : seat.actors) {
      const Entity& other = world.get(id);
      if (hostile(follower, other) || !other.alive() || !on_same_floor(world, follower.at, other.at)) continue;
      if (leader == nullptr || distance(other) < distance(*leader)) leader = &other;
    }
  }
  return leader;
}

std::vector<EntityId> companions_of(const World& world, const Entity& leader) {
  std::vector<EntityId> ids;
  if (!leader.seat) return ids;
  world.each_actor(only(leader.team), [&](const Entity& other) {
    if (other.alive() && world.is_a_companion(other) && leader_of(world, other) == &leader) ids.push_back(other.id);
  });
  return ids;
}

bool can_be_recruited(const Entity& entity, Team team) {
  if (!entity.alive() || entity.leaving || entity.seat || team == no_team || entity.team == team) return false;
  const Actor& actor = entity.actor();
  return actor.ledger.hp() > 0 && !actor.vital && actor.pool == EntityId::none;
}

void recruit(World& world, Entity& entity, Team team) {
  if (!can_be_recruited(entity, team)) return;
  if (std::ssize(world.entities) + std::ssize(world.arriving) >= limits::entities)
    return tell_of_no_room(world, entity);
  Actor& actor = entity.actor();
  Entity joiner = make_actor(world, *actor.kind, {.team = team, .hp = actor.ledger.hp(), .outfit = outfit_like(actor)});
  joiner.at = entity.at;
  // A `ref` names one actor.
  actor.ref.clear();
  remove(world, entity);
  take_off_the_field(world, entity);
  if (!world.has_map() || world.has_room(joiner.box())) spawn(world, std::move(joiner));
}

}  // namespace fray::engine
