#include "fray/engine/rules/actors/body.hpp"

#include "fray/engine/model/items.hpp"
#include "fray/engine/model/stats.hpp"
#include "fray/engine/rules/actors/belongings.hpp"
#include "fray/engine/rules/actors/zones.hpp"
#include "fray/engine/rules/auras.hpp"
#include "fray/engine/rules/formulas/evaluator.hpp"
#include "fray/engine/rules/triggers.hpp"
#include "fray/engine/space/fog.hpp"

namespace fray::engine {
namespace {

void occupy(World& world, const Entity& entity, EntityId occupant) {
  if (world.has_map()) entity.box().each_cell([&](Cell cell) { world.indexes.occupants[cell] = occupant; });
}

// A class may lack a zone that its spawn fills. Those items go into its bag.
void fill_zones(Actor& actor, const Outfit& outfit) {
  const auto fill = [&](const ZoneContents& contents) {
    for (Item item : contents.items) {
      item = {item.what, item.count, contents.zone, 0, overlaid(item.what->variables, item.variables)};
      if (!has_zone(actor, item.zone)) item.zone = nullptr;
      const int copies = item.zone != nullptr || !item.variables.empty() ? std::exchange(item.count, 1) : 1;
      for (int copy = 0; copy < copies && (copy == 0 || std::ssize(actor.items) < limits::separate_items); ++copy)
        insert_item(actor, item);
    }
  };
  for (const auto& [item, count] : outfit.items ? *outfit.items : actor.kind->items) fill({nullptr, {{item, count}}});
  for (const ZoneContents& own : actor.kind->zones) {
    if (std::ranges::count(outfit.zones, own.zone, &ZoneContents::zone) == 0) fill(own);
  }
  std::ranges::for_each(outfit.zones, fill);
}

Actor outfitted(const ActorKind& kind, const Outfit& outfit) {
  Actor actor{.kind = &kind,
              .stats = outfit.stats,
              .resources = kind.resources,
              .experience = outfit.experience,
              .variables = overlaid(kind.variables, outfit.variables),
              .ref = outfit.ref};
  for (const auto& [resource, count] : outfit.resources) entry_for(actor.resources, *resource) = count;
  for (const Ability* skill : outfit.skills ? *outfit.skills : kind.skills) actor.slots.push_back({.skill = skill});
  for (const StatusKind* trait : kind.traits) actor.statuses.push_back({.kind = trait, .trait = true});
  fill_zones(actor, outfit);
  return actor;
}

// Phases are spread evenly over a round's ticks, so that a wind-up is as long for one team as for another.
int first_tick_of(const World& world, Team team) {
  const std::vector<Team>& teams = world.indexes.spawn_teams.by_phase;
  if (teams.empty()) return 1;
  const std::int64_t place = std::ranges::find(teams, team) - teams.begin();
  return static_cast<int>(1 + (place * world.scenario().round_ticks / std::ssize(teams)));
}

void relocate(World& world, Entity& entity, Cell to) {
  const bool holds_cells = entity.alive();
  require(!holds_cells || world.has_room({to, entity.size}, entity.id), "an actor moves to free cells");
  if (holds_cells) occupy(world, entity, EntityId::none);
  entity.previous = std::exchange(entity.at, to);
  if (holds_cells) occupy(world, entity, entity.id);

  entity.followed_by = entity.seen_by & watchers_of(world, entity);
  world.emit(event::Moved{entity.id, entity.previous, to}, entity.followed_by);
  if (world.has_fog()) {
    world.indexes.by_cell.move(entity.id, entity.previous, to);
    update_watchers(world, entity);
    look_around(world, entity.team);
  }

  const auto is_goal = [&](Cell cell) { return world.terrain[cell] == Tile::goal; };
  if (entity.seat && world.scenario().victory == Victory::goal && !world.at_goal && entity.box().any_cell(is_goal)) {
    world.at_goal = entity.team;
  }
}

void follow_up_move(World& world, const Entity& entity) {
  if (!world.pack().uses.reach_far || !entity.alive()) return;
  const bool changes_floor = world.terrain.floor_of(entity.previous) != world.terrain.floor_of(entity.at);
  update_auras_after_move(world, entity);
  if (changes_floor) set_off(world, When::enter_floor, entity);
  if (entity.alive()) set_off(world, When::enter_cell, entity);
}

}  // namespace

Entity make_actor(const World& world, const ActorKind& kind, const Spawn& spawn) {
  const Pack& pack = world.pack();
  Entity entity{.team = spawn.team, .seat = spawn.seat, .size = kind.size, .body = outfitted(kind, spawn.outfit)};
  Actor& actor = entity.actor();
  actor.vital = spawn.vital;
  actor.in_reserve = spawn.reserve;
  actor.own_max_hp = max_hp_of(pack, entity);
  actor.ledger = Ledger({std::min(spawn.hp.value_or(limits::hp), actor.own_max_hp), actor.own_max_hp}, pack.death);
  actor.ledger.set_invincible(bears(actor, &StatusKind::invincible));
  entity.pace = {.speed = speed_of(pack, entity), .energy = spawn.energy};
  if (world.has_fixed_turns()) {
    entity.pace.period = world.scenario().round_ticks;
    entity.pace.first = first_tick_of(world, entity.team);
  }
  for (auto& [resource, count] : actor.resources) count = std::min(count, capacity_for(world, entity, *resource));
  for (StatusInstance& trait : actor.statuses)
    trait.shield = estimating(world).amount(trait.kind->shield.value_or(Formula()), {entity, entity});
  return entity;
}

void claim_place(World& world, const Entity& entity) {
  require(!world.has_map() || world.has_room(entity.box()), "living actors stand on the floor and never overlap");
  occupy(world, entity, entity.id);
  if (!world.is_a_companion(entity)) world.indexes.census.count_living(entity.team, entity.seat.has_value(), +1);
}

void give_up_place(World& world, const Entity& entity) {
  occupy(world, entity, EntityId::none);
  if (!world.is_a_companion(entity)) world.indexes.census.count_living(entity.team, entity.seat.has_value(), -1);
}

void move_to(World& world, Entity& entity, Cell to) {
  relocate(world, entity, to);
  follow_up_move(world, entity);
}

bool can_swap(const World& world, const Entity& mover, const Entity& other) {
  if (!mover.seat || hostile(mover, other) || mover.size != Size{} || other.size != Size{}) return false;
  if (world.is_a_companion(other)) return true;
  if (!world.has_loose_turns() || (other.keeper && world.clock_of(*other.keeper).is_in_fight)) return false;
  // A lone seat plays as it does under ordered turns.
  return std::ranges::count_if(world.seats, [](const SeatState& seat) { return !seat.actors.empty(); }) > 1;
}

void swap_places(World& world, Entity& mover, Entity& other) {
  const Cell from = mover.at;
  occupy(world, other, EntityId::none);
  relocate(world, mover, other.at);
  relocate(world, other, from);
  occupy(world, mover, mover.id);
  follow_up_move(world, mover);
  follow_up_move(world, other);
}

void tell_of_no_room(World& world, const Entity& entity) {
  if (!world.rules().tells_of_no_room) return;
  world.emit(event::NoRoom{{entity.id}}, world.has_fog() ? entity.seen_by & only(entity.team) : everyone);
}

void start(World& world, Entity& entity, Actor& actor) {
  if (entity.seat) world[*entity.seat].actors.push_back(entity.id);
  for (const ZoneContents& own : actor.kind->zones) {
    if (own.zone != nullptr && own.zone->shuffled) put_in_random_order(world, entity, *own.zone);
  }
}

void finish(World& world, Entity& entity, Actor& /*actor*/) {
  if (entity.alive()) give_up_place(world, entity);
}

}  // namespace fray::engine
