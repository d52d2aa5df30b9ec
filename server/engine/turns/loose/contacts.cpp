#include "fray/engine/turns/loose/contacts.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "fray/engine/rules/actions/aiming.hpp"
#include "fray/engine/space/field_of_view.hpp"
#include "fray/engine/space/floors.hpp"
#include "fray/engine/space/fog.hpp"

namespace fray::engine {
namespace {

bool are_in_view(const World& world, const Entity& seated, const Entity& enemy, int margin) {
  const Scenario& scenario = world.scenario();
  const int sight = std::max(scenario.sight, enemy.actor().kind->sight.value_or(0));
  const int reach = world.has_fog() ? std::min(scenario.contact, sight) : scenario.contact;
  if (!within(gap(seated.box(), enemy.box()), reach + margin) || !on_same_floor(world, seated.at, enemy.at))
    return false;
  return seated.box().any_cell([&](Cell from) {
    return enemy.box().any_cell([&](Cell to) { return is_clear_line(*world.terrain.tiles, from, to); });
  });
}

void each_in_line_of_fire(const World& world, const Entity& shot, const Object& object, auto&& visit) {
  const Cell velocity{object.velocity.x, object.velocity.y};
  const std::int64_t flight = std::int64_t{object.kind->lifetime_ticks.value_or(limits::duration)} * steps(velocity);
  for (int step = 0; step <= std::min<std::int64_t>(flight / cell_units, limits::range); ++step) {
    const Box box{shot.at + along(velocity, step), shot.size};
    if (blocks_shots(world.terrain[box.at])) return;
    box.each_cell([&](Cell cell) {
      if (const Entity* victim = world.actor_at(cell)) visit(*victim);
    });
  }
}

// Visits the attacker and the victim of each shot or wind-up that this entity is or has.
void each_threat(const World& world, Effort& effort, const Entity& entity, auto&& visit) {
  const auto visit_if_enemies = [&](const Entity& attacker, const Entity& victim) {
    if (hostile(attacker, victim) && attacker.alive() && victim.alive() && on_same_floor(world, attacker.at, victim.at))
      visit(attacker, victim);
  };
  if (const Object* object = std::get_if<Object>(&entity.body)) {
    const Entity* owner = object->velocity != Point{} ? world.find(object->owner) : nullptr;
    if (owner == nullptr || object->kind->hits == Side::allies) return;
    each_in_line_of_fire(world, entity, *object, [&](const Entity& victim) { visit_if_enemies(*owner, victim); });
  } else if (entity.is_actor()) {
    for (const Windup& windup : entity.actor().windups) {
      const Ability& skill = *entity.actor().slots[windup.slot].skill;
      for (const Target& target : use_of(world, effort, entity, skill, windup.aim).targets)
        visit_if_enemies(entity, world.get(target.id));
    }
  }
}

Contact& renew_contact(std::vector<Contact>& contacts, EntityId with) {
  auto place = std::ranges::lower_bound(contacts, with, {}, &Contact::with);
  if (place == contacts.end() || place->with != with) place = contacts.insert(place, {with});
  place->turns = limits::contact_turns;
  return *place;
}

void renew_by_sight(const World& world, const Entity& seated, std::vector<Contact>& contacts) {
  world.each_actor(~only(seated.team), [&](const Entity& enemy) {
    if (!enemy.alive() || !are_in_view(world, seated, enemy, limits::contact_margin)) return;
    if (std::ranges::binary_search(contacts, enemy.id, {}, &Contact::with) || are_in_view(world, seated, enemy, 0))
      renew_contact(contacts, enemy.id);
  });
}

// Whether it is one who fights, and not merely something that lies nearest to a seat that does.
bool is_part_of_a_fight(const World& world, const Entity& entity) {
  if (!entity.keeper || !world.clock_of(*entity.keeper).is_in_fight) return false;
  return entity.seat ||
         std::ranges::binary_search(world.clock_of(*entity.keeper).contacts, entity.id, {}, &Contact::with);
}

}  // namespace

void update_contacts(World& world) {
  const World& seen = world;
  for (int number = 0; number < std::ssize(world.clocks); ++number) {
    const auto seat = static_cast<Seat>(number);
    std::vector<Contact>& contacts = world.clock_of(seat).contacts;
    if (!has_living_actor(world, world[seat])) contacts.clear();
    for (const EntityId id : world[seat].actors) {
      if (seen.get(id).alive()) renew_by_sight(world, seen.get(id), contacts);
    }
    std::erase_if(contacts, [&](const Contact& contact) {
      const Entity* other = seen.find(contact.with);
      return contact.turns == 0 || other == nullptr || !other->alive() ||
             !(contact.is_by_effect || is_local_enemy(world, seat, *other));
    });
    world.effort() += effort_of::cell * std::ssize(world.entities) * std::ssize(world[seat].actors) / 8;
  }
  for (const auto* entities : {&seen.entities, &seen.arriving}) {
    for (const Entity& entity : *entities) {
      each_threat(world, world.effort(), entity, [&](const Entity& attacker, const Entity& victim) {
        // While the cast may yet be cancelled, a contact with the unseen would search the fog for nothing.
        const bool may_be_a_probe =
            attacker.seat && seen.clock_of(*attacker.seat).turn.seat && !is_seen_by(seen, attacker.team, victim);
        if (may_be_a_probe) return;
        if (attacker.seat) renew_contact(world.clock_of(*attacker.seat).contacts, victim.id);
        if (victim.seat) renew_contact(world.clock_of(*victim.seat).contacts, attacker.id);
      });
    }
  }
}

void add_contacts_by_effect(World& world, Seat seat, std::span<const EntityId> affected) {
  if (!world.has_map()) return;
  for (const EntityId id : affected) {
    const Entity& other = std::as_const(world).get(id);
    if (is_local_enemy(world, seat, other)) {
      renew_contact(world.clock_of(seat).contacts, id);
    } else if (other.keeper != seat && is_part_of_a_fight(world, other)) {
      renew_contact(world.clock_of(seat).contacts, id).is_by_effect = true;
    }
  }
}

bool add_contacts_of_attacker(World& world, const Entity& attacker, std::span<const EntityId> affected) {
  bool is_of_another_group = false;
  for (const EntityId id : affected) {
    const Entity& victim = std::as_const(world).get(id);
    if (!world.has_map() || !attacker.is_actor() || !victim.keeper) continue;
    SeatClock& clock = world.clock_of(*victim.keeper);
    if (victim.seat && is_local_enemy(world, *victim.seat, attacker)) {
      renew_contact(clock.contacts, attacker.id);
    } else if (is_part_of_a_fight(world, victim)) {
      renew_contact(clock.contacts, attacker.id).is_by_effect = !is_local_enemy(world, *victim.keeper, attacker);
    } else {
      continue;
    }
    is_of_another_group |= !world.share_their_time(attacker, victim);
  }
  return is_of_another_group;
}

void count_down_contacts(World& world, Seat seat) {
  for (Contact& contact : world.clock_of(seat).contacts) contact.turns = std::max(contact.turns - 1, 0);
}

bool meets_another_group(const World& world, Effort& effort, const Entity& entity) {
  const auto is_outsider = [&](const Entity& other) { return other.seat && !world.share_their_time(entity, other); };
  bool meets = false;
  each_threat(world, effort, entity,
              [&](const Entity& /*attacker*/, const Entity& victim) { meets |= is_outsider(victim); });
  if (meets || !entity.alive() || entity.seat) return meets;
  return std::ranges::any_of(world.seats, [&](const SeatState& seat) {
    return std::ranges::any_of(seat.actors, [&](EntityId id) {
      const Entity& other = world.get(id);
      return other.alive() && hostile(entity, other) && is_outsider(other) && are_in_view(world, other, entity, 0);
    });
  });
}

bool is_local_enemy(const World& world, Seat seat, const Entity& entity) {
  return entity.is_actor() && entity.team != world.team_of(seat) &&
         std::ranges::any_of(world[seat].actors, [&](EntityId id) {
           const Entity& own = world.get(id);
           return own.alive() && on_same_floor(world, own.at, entity.at);
         });
}

}  // namespace fray::engine
