#include "fray/engine/turns/trial.hpp"

#include <algorithm>

#include "fray/engine/turns/loose/clocks.hpp"

namespace fray::engine {
namespace {

// For a list that only grows in a turn.
void shorten(auto& list, const auto& original) { list.erase(list.begin() + std::ssize(original), list.end()); }

void restore_cells(World& world, const World& original, const Entity& entity) {
  if (!world.has_map() || !entity.is_actor()) return;
  entity.box().each_cell([&](Cell cell) {
    if (world.indexes.occupants.contains(cell)) world.indexes.occupants[cell] = original.indexes.occupants[cell];
  });
}

void restore_entity(World& world, const World& original, EntityId id) {
  const Entity& before = original.get(id);
  Entity& entity = world.entities[&before - original.entities.data()];
  restore_cells(world, original, entity);
  restore_cells(world, original, before);
  if (world.has_fog()) world.indexes.by_cell.move(id, entity.at, before.at);
  if (pool_id(entity) == EntityId::none) {
    entity = before;
    return;
  }
  // The pool's other members go on sharing this ledger.
  Ledger ledger = std::move(entity.actor().ledger);
  ledger.copy_entries(before.actor().ledger);
  entity = before;
  entity.actor().ledger = std::move(ledger);
  world.indexes.pools.note_statuses(entity);
}

void restore_entities(World& world, const World& original) {
  for (const Edits::OfEntity& edit : world.step.edits->distinct_from(0)) restore_entity(world, original, edit.id);
  world.step.edits->entities.clear();
  for (const Entity& newcomer : std::span(world.arriving).subspan(original.arriving.size())) {
    restore_cells(world, original, newcomer);
  }
  shorten(world.arriving, original.arriving);
  world.indexes.first_leaver = original.indexes.first_leaver;
  world.indexes.census = original.indexes.census;
  world.indexes.far_auras = original.indexes.far_auras;
}

// What a team knows never changes without an event that tells it so.
void restore_knowledge(Knowledge& knowledge, const Knowledge& original, std::span<const AddressedEvent> events) {
  for (const auto& [event, audience] : events) {
    const auto* sighted = std::get_if<event::Sighted>(&event);
    if (sighted == nullptr || audience != only(knowledge.team)) continue;
    knowledge.visible = original.visible;
    for (const Strip& strip : sighted->terrain) {
      const Box cells{strip.first, {static_cast<int>(strip.tiles.size()), 1}};
      cells.each_cell([&](Cell cell) { knowledge.memory[cell] = original.memory[cell]; });
    }
  }
  if (std::exchange(knowledge.last_alias, original.last_alias) != original.last_alias) {
    knowledge.aliases = original.aliases;
    return;
  }
  // An object that came back into view has a new tick in its alias.
  for (const auto& [event, audience] : events) {
    const auto* appeared = std::get_if<event::Appeared>(&event);
    if (appeared == nullptr || (audience & only(knowledge.team)) == 0) continue;
    const auto alias = std::ranges::lower_bound(knowledge.aliases, appeared->entity->id, {}, &Alias::id);
    *alias = original.aliases.at(alias - knowledge.aliases.begin());
  }
}

void restore_map(World& world, const World& original) {
  const auto doors = std::span(world.opened_doors).subspan(original.opened_doors.size());
  for (const Cell door : doors) world.terrain.tiles.set(door, Tile::door);
  const bool has_other_cells = world.changed_cells != original.changed_cells;
  if (has_other_cells) {
    for (const ChangedCell& cell : world.changed_cells) world.terrain.tiles.set(cell.at, original.terrain[cell.at]);
    world.changed_cells = original.changed_cells;
  }
  for (std::size_t index = 0; index < world.knowledge.size(); ++index) {
    if (!doors.empty() || has_other_cells) world.indexes.views[index].of_eyes.clear();
    restore_knowledge(world.knowledge[index], original.knowledge[index], world.step.events);
  }
  shorten(world.opened_doors, original.opened_doors);
}

void restore_scaled(World& world, const World& original) {
  ScaledFactors& scaled = world.indexes.scaled;
  const std::vector<Scaled>& before = original.indexes.scaled.list;
  for (std::size_t place = before.size(); place < scaled.list.size(); ++place) {
    scaled.by_stats_of.erase({scaled.list[place].target, place});
    scaled.by_stats_of.erase({scaled.list[place].hit.source.by, place});
  }
  shorten(scaled.list, before);
  for (const std::size_t place : world.step.edits->scaled) {
    if (place < before.size()) scaled.list[place] = before[place];
  }
  world.step.edits->scaled.clear();
}

void restore_turn(World& world, const World& original) {
  shorten(world.acting.deferred, original.acting.deferred);
  shorten(world.acting.pursuits, original.acting.pursuits);
  shorten(world.acting.marched, original.acting.marched);
  shorten(world.unsettled, original.unsettled);
  world.acting.waiting = original.acting.waiting;
  if (world.seals_choices()) world.acting.members = original.acting.members;
}

// The queue keeps its new bookings, since nothing reads it within a turn.
void restore(World& world, const World& original) {
  world.progress() = original.progress();
  restore_entities(world, original);
  restore_map(world, original);
  restore_scaled(world, original);
  restore_turn(world, original);
}

}  // namespace

World& Trial::start(const Meter& meter) {
  if (copy_) {
    restore(*copy_, *original_);
  } else {
    if (original_->has_loose_turns()) {
      taken_up_ = std::make_unique<World>(*original_);
      take_up_turn(*taken_up_, seat_);
      original_ = taken_up_.get();
    }
    copy_ = std::make_unique<World>(*original_);
    copy_->step.edits.emplace();
  }
  copy_->step.events.clear();
  copy_->step.changes.clear();
  copy_->step.meter = meter;
  return *copy_;
}

}  // namespace fray::engine
