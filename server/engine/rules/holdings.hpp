#pragma once

#include "fray/engine/model/items.hpp"
#include "fray/engine/world/world.hpp"

namespace fray::engine {

// One set of passives that counts for an entity, and where it comes from.
struct Holding {
  // The occasion as these passives' own formulas see it.
  Occasion own(Occasion occasion, const Entity& holder) const {
    occasion.giver = giver;
    occasion.stacks = stacks;
    occasion.item = owner == Owner::item ? Reference{what, holder.id, serial} : Reference();
    return occasion;
  }

  const Passives* passives = nullptr;
  Owner owner = Owner::actor;
  // Null for the scenario.
  const Definition* what = nullptr;
  Teams known_to = everyone;
  EntityId giver = EntityId::none;
  int stacks = 1;
  int serial = 0;
};

inline Holding holding_of(const Entity& bearer, const StatusInstance& status) {
  return {&status.kind->passives, Owner::status, status.kind, bearer.seen_by, status.by, status.stacks};
}

// In the order in which their rules apply: statuses as they were gained, items in force, its kind, its terrain, and the
// scenario. `visit` must not change the entity.
void each_holding(const World& world, const Entity& entity, auto&& visit) {
  if (const Object* object = std::get_if<Object>(&entity.body))
    visit(Holding{&object->kind->passives, Owner::object, object->kind, entity.seen_by});
  if (!entity.is_actor()) return;

  const Actor& actor = entity.actor();
  for (const StatusInstance& status : actor.statuses) visit(holding_of(entity, status));
  for (const ZoneContents& own : actor.kind->zones) {
    if (!is_in_force(own.zone)) continue;
    const Teams known_to = entity.seen_by & audience_of(own.zone->shown, entity.team);
    for (const Item& item : items_in(actor, own.zone))
      visit(Holding{&item.what->passives, Owner::item, item.what, known_to, EntityId::none, 1, item.serial});
  }
  visit(Holding{&actor.kind->passives, Owner::actor, actor.kind, entity.seen_by});
  if (const Tile tile = world.pack().terrain.empty() || actor.in_reserve ? Tile::none : world.terrain[entity.at];
      is_own(tile)) {
    const TerrainKind* kind = world.pack().tiles.kind_of(tile);
    visit(Holding{&kind->passives, Owner::terrain, kind, entity.seen_by});
  }
  if (const Passives* passives = world.scenario().passives.get()) visit(Holding{passives, Owner::scenario});
}

inline bool passes_filter(const std::string& tag, const Definition* what) {
  return tag.empty() || (what != nullptr && what->has_tag(tag));
}

}  // namespace fray::engine
