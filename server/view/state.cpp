#include "fray/engine/rules/formulas/reading.hpp"
#include "fray/view/markers.hpp"
#include "fray/view/turns.hpp"
#include "fray/view/view.hpp"

namespace fray::view {
namespace {

void write_tileset(FieldWriter& field, const engine::Tileset& tileset) {
  field("hash", tileset.hash);
  field("tile", tileset.tile);
  field.out().key("terrain").object([&] {
    for (const auto& [tile, sprite] : tileset.terrain)
      field(engine::built_in_glyphs.substr(number_of(tile), 1), sprite);
  });
}

void write_terrain(FieldWriter& field, const engine::TerrainKind& kind) {
  field("name", kind.name);
  field.labels(kind);
  field.look(kind.look);
  field("cost", kind.cost);
  std::vector<std::string_view> blocks;
  for (std::size_t bit = 0; bit < engine::blocks::names.size(); ++bit) {
    if (((blocks_of(kind.tile) >> bit) & 1) != 0) blocks.push_back(engine::blocks::names[bit]);
  }
  if (!blocks.empty()) field("blocks", blocks);
}

void write_scenario(FieldWriter& field) {
  const engine::World& world = field.world();
  const engine::Scenario& scenario = world.scenario();
  field("scenario", world.pack().name + '/' + scenario.name);
  field.labels(scenario);
  if (field.viewer().with_looks && !world.pack().meta.empty()) field.out().key("pack_meta").raw(world.pack().meta);
  if (const auto& tileset = world.pack().tileset; tileset && field.viewer().with_looks) {
    field.out().key("tileset").object([&] { write_tileset(field, *tileset); });
  }
  field("seats", scenario.seats);
  field("victory", scenario.victory);
  field("mode", engine::if_any(scenario.turns));
  if (!scenario.compass.has_diagonals) field("directions", scenario.compass.directions().size());
  if (const auto& kinds = world.pack().tiles.own(); !kinds.empty() && field.viewer().with_looks)
    field.objects("terrain", kinds, [&](const engine::TerrainKind* kind) { write_terrain(field, *kind); });
  field("survive_ticks", engine::if_any(scenario.survive_ticks));
  field("tick_rate", engine::if_any(scenario.tick_rate));
  field("waves", engine::if_any(std::ssize(scenario.waves)));
}

void write_progress(FieldWriter& field) {
  const engine::World& world = field.world();
  field("status", world.phase);
  field("tick", tick_of(world, field.viewer()));
  field("wave", engine::if_any(world.waves_called));
  field("awaits_continue", engine::if_any(world.awaits_continue));
  if (world.opened_at > 0) field("round", round_at(world, world.opened_at));
  if (world.opened_for != engine::no_team) field("phase", world.opened_for);
  if (const std::optional<engine::OpenTurn> turn = turn_shown(world, field.viewer())) {
    field.out().key("turn").object([&] { announcement(world, *turn).fields(field); });
  } else {
    field.out().field("turn", std::nullopt);
  }
  write_open_turns(field);
  field.variables(world.variables, engine::no_team);
  if (world.outcome) engine::event::Finished{world.outcome->winner, world.outcome->reason}.fields(field);
}

void write_seats(FieldWriter& field) {
  const engine::World& world = field.world();
  JsonWriter& out = field.out();
  out.key("controls").array(world.seats, [&](const engine::SeatState& seat) { out.value(name_of(seat.controller)); });
  std::vector<engine::Seat> ours;
  for (int number = 0; number < std::ssize(world.seats); ++number) {
    const auto seat = static_cast<engine::Seat>(number);
    if (field.viewer().is_among(only(world.team_of(seat))) && !is_kept_from(world, seat, field.viewer()))
      ours.push_back(seat);
  }
  field.objects("orders", ours, [&](engine::Seat seat) { write_orders(field, seat); });
}

void write_map(FieldWriter& field) {
  const engine::World& world = field.world();
  JsonWriter& out = field.out();
  const engine::Knowledge* knowledge = field.viewer().sees_all ? nullptr : world.knowledge_of(field.viewer().team);
  const engine::Grid<engine::Tile>& tiles = knowledge != nullptr ? knowledge->memory : *world.terrain.tiles;
  out.key("map").array([&] {
    std::string row;
    for (int y = 0; y < tiles.size().height; ++y) {
      row.clear();
      for (int x = 0; x < tiles.size().width; ++x) row += world.pack().tiles.glyph_of(tiles[{x, y}]);
      out.value(row);
    }
  });
  field.objects("floors", world.terrain.floors, [&](const engine::Floor& floor) {
    field("at", floor.box.at);
    field("size", floor.box.size);
  });
  write_markers(field, known_markers(world, field.viewer()));
  field("fog", knowledge != nullptr);
  if (knowledge != nullptr) field("visible", knowledge->visible);
}

void write_entities(FieldWriter& field, const std::function<bool(const engine::Entity&)>& is_shown) {
  std::vector<const engine::Entity*> seen;
  for (const engine::Entity& entity : field.world().entities) {
    if (field.viewer().is_among(entity.seen_by) && (!is_shown || is_shown(entity))) seen.push_back(&entity);
  }
  if (field.world().has_fog())
    std::ranges::sort(seen, {}, [&](const engine::Entity* entity) { return field.known_id(entity->id); });
  field.out().key("entities").array(seen, [&](const engine::Entity* entity) { field.write(*entity); });
}

}  // namespace

void write_state(JsonWriter& out, const engine::Battle& battle, Viewer viewer, bool seeded) {
  write_part_of_state(out, battle, viewer, seeded, nullptr);
}

void write_part_of_state(JsonWriter& out, const engine::Battle& battle, Viewer viewer, bool seeded,
                         const std::function<bool(const engine::Entity&)>& is_shown) {
  const engine::World& world = battle.world();
  engine::require(viewer.sees_all || !world.has_fog() || world.knowledge_of(viewer.team) != nullptr,
                  "under fog, a viewer has a team's eyes");
  FieldWriter field(out, world, viewer);
  out.object([&] {
    write_scenario(field);
    field("seeded", seeded);
    if (viewer.team != engine::no_team) field("team", viewer.team);
    write_progress(field);
    write_seats(field);
    write_map(field);
    write_entities(field, is_shown);
    field("order", is_shown ? std::vector<engine::EntityId>() : turn_order(world, viewer));
    write_legal(out.key("legal"), battle, viewer);
  });
}

}  // namespace fray::view
