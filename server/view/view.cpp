#include "fray/view/view.hpp"

#include "fray/view/actions.hpp"
#include "fray/view/field_writer.hpp"

namespace fray::view {
namespace {

bool has_turn(const engine::World& world, Viewer viewer) { return world.turn && world.turn->seat == viewer.seat; }

void write_actions(JsonWriter& out, const std::vector<engine::Action>& actions) {
  out.array(actions, [&](const engine::Action& action) { write_action(out, action); });
}

void write_map(JsonWriter& out, const engine::Grid<engine::Tile>& map) {
  out.array([&] {
    std::string row;
    for (int y = 0; y < map.size().height; ++y) {
      row.clear();
      for (int x = 0; x < map.size().width; ++x) row += name_of(map[{x, y}]);
      out.value(row);
    }
  });
}

}  // namespace

void write_state(JsonWriter& out, const engine::Battle& battle, Viewer viewer, bool seeded) {
  const engine::World& world = battle.world();
  FieldWriter field(out, world, viewer);
  out.object([&] {
    field("scenario", world.pack().name + '/' + world.scenario().name);
    field("title", world.scenario().title);
    field("seeded", seeded);
    field("seats", world.scenario().seats);
    field("status", world.status);
    field("tick", world.tick);
    if (world.turn) {
      out.key("turn").object([&] { engine::event::TurnOpened{world.turn->seat, world.turn->actor}.fields(field); });
    } else {
      out.field("turn", std::nullopt);
    }
    if (world.outcome) engine::event::Finished{world.outcome->winner, world.outcome->reason}.fields(field);
    write_map(out.key("map"), *world.scenario().map);
    out.key("entities").array(world.entities, [&](const engine::Entity& entity) { field.write(entity); });
    write_actions(out.key("legal"), has_turn(world, viewer) ? battle.legal_actions() : std::vector<engine::Action>());
  });
}

void write_events(JsonWriter& out, const engine::Battle& battle, Viewer viewer) {
  FieldWriter field(out, battle.world(), viewer);
  const auto write_event = [&](const auto& event) {
    out.object([&] {
      out.field("event", event.name);
      event.fields(field);
    });
  };
  out.array([&] {
    for (const engine::Event& event : battle.events()) std::visit(write_event, event);
    if (!has_turn(battle.world(), viewer)) return;
    out.object([&] {
      out.field("event", "legal");
      write_actions(out.key("actions"), battle.legal_actions());
    });
  });
}

}  // namespace fray::view
