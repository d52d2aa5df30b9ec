#include "fray/host/lines.hpp"

#include "fray/view/view.hpp"

namespace fray::host {
namespace {

void open_view(JsonWriter& out, std::string_view type, const Game& game, view::Viewer viewer) {
  out.field("type", type);
  out.field("match", game.id());
  out.field("rev", game.roster().rev(viewer.seat));
}

void write_players(JsonWriter& out, const Roster& roster) {
  out.key("players").array([&] {
    for (std::size_t seat = 0; seat < roster.seats.size(); ++seat) {
      if (!roster.seats[seat].taken()) continue;
      out.object([&] {
        out.field("seat", seat);
        out.field("name", roster.seats[seat].player.name);
      });
    }
  });
}

}  // namespace

void open_answer(JsonWriter& out, std::string_view type, std::string_view id) {
  out.field("type", type);
  if (!id.empty()) out.key("id").raw(id);
}

std::string error_line(std::string_view id, const protocol::Error& error) {
  std::string line;
  JsonWriter out(line);
  out.line([&] {
    open_answer(out, "error", id);
    out.field("code", error.code());
    out.field("message", error.what());
  });
  return line;
}

std::string snapshot_line(const Game& game, view::Viewer viewer) {
  std::string line;
  JsonWriter out(line);
  out.line([&] {
    open_view(out, "snapshot", game, viewer);
    write_players(out, game.roster());
    view::write_state(out.key("state"), game.battle(), viewer, game.origin().seeded);
  });
  return line;
}

std::string update_line(const Game& game, view::Viewer viewer, bool with_players) {
  std::string line;
  JsonWriter out(line);
  out.line([&] {
    open_view(out, "update", game, viewer);
    if (with_players) write_players(out, game.roster());
    view::write_events(out.key("events"), game.battle(), viewer);
  });
  return line;
}

}  // namespace fray::host
