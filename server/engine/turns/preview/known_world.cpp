#include "fray/engine/turns/preview/known_world.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "fray/engine/model/items.hpp"
#include "fray/engine/rules/life_cycle.hpp"
#include "fray/engine/space/fog.hpp"

namespace fray::engine {
namespace {

bool is_shown(Shown shown, Team holder, Team viewer) { return (audience_of(shown, holder) & only(viewer)) != 0; }

void forget_variables(const Pack& pack, Variables& variables, Team holder, Team viewer) {
  std::erase_if(variables, [&](const Variable& variable) {
    const VariableKind* kind = find_named(pack.variables, variable.name);
    return kind == nullptr || !is_shown(kind->shown, holder, viewer);
  });
}

const Ability& blank_item() {
  static const Ability blank{};
  return blank;
}

void forget_items(const Pack& pack, Actor& actor, Team holder, Team viewer) {
  std::erase_if(actor.items, [&](const Item& item) {
    return item.zone == nullptr ? holder != viewer : item.zone->shown == Shown::nobody;
  });
  for (Item& item : actor.items) {
    if (!is_shown(shown_of(item.zone), holder, viewer)) item = {&blank_item(), 1, item.zone, item.serial};
    forget_variables(pack, item.variables, holder, viewer);
  }
}

void forget_secrets(const Pack& pack, Entity& entity, Team viewer) {
  std::visit([&](auto& body) { forget_variables(pack, body.variables, entity.team, viewer); }, entity.body);
  if (!entity.is_actor()) return;
  Actor& actor = entity.actor();
  forget_items(pack, actor, entity.team, viewer);
  if (entity.team == viewer) return;
  actor.resources = actor.kind->resources;
  actor.experience = 0;
  actor.prompts.clear();
}

void forget_terrain(World& world, const World& truth, const Knowledge& knowledge) {
  Grid<Tile> tiles = knowledge.memory;
  Box{{}, tiles.size()}.each_cell([&](Cell cell) {
    if (tiles[cell] == Tile::none) tiles[cell] = most_open_tile(truth, knowledge, cell);
  });
  world.terrain.tiles = TileMap(std::make_shared<const Grid<Tile>>(std::move(tiles)));
  world.opened_doors.clear();
  world.changed_cells.clear();
}

}  // namespace

bool is_blank(const Item& item) { return item.what == &blank_item(); }

World world_known_to(const World& truth, Team team) {
  World world = truth;
  world.step = {};
  world.setup.key = {};
  if (const Knowledge* knowledge = truth.knowledge_of(team)) forget_terrain(world, truth, *knowledge);

  std::erase_if(world.entities, [&](const Entity& entity) { return !is_seen_by(truth, team, entity); });
  // Of what is arriving, a team knows only that a cell is taken.
  std::erase_if(world.arriving, [&](const Entity& entity) {
    return !entity.alive() || !world.has_map() || !is_known_to_be_taken(truth, team, entity.at);
  });
  for (Entity& entity : world.entities) forget_secrets(world.pack(), entity, team);
  forget_variables(world.pack(), world.variables, no_team, team);
  const auto is_unknown = [&](EntityId id) { return std::as_const(world).find(id) == nullptr; };
  for (SeatState& seat : world.seats) {
    std::erase_if(seat.actors, is_unknown);
    seat.choices.clear();
    seat.answer.reset();
  }
  std::erase_if(world.acting.members, is_unknown);
  std::erase_if(world.acting.waiting, is_unknown);

  Indexes indexes(world.scenario(), world.terrain.tiles->size());
  indexes.views.resize(world.knowledge.size());
  indexes.scaled = std::move(world.indexes.scaled);
  indexes.set_aside_scaled = std::move(world.indexes.set_aside_scaled);
  world.indexes = std::move(indexes);
  rebuild_indexes(world);
  return world;
}

}  // namespace fray::engine
