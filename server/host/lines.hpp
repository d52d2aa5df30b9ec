#pragma once

#include <string>
#include <string_view>

#include "fray/host/game.hpp"
#include "fray/protocol/error.hpp"
#include "fray/view/viewer.hpp"

// The lines that a server sends. `id` is a request's id as JSON, or empty.
namespace fray::host {

void open_answer(JsonWriter& out, std::string_view type, std::string_view id);

std::string ok_line(std::string_view id, auto&& write_fields) {
  std::string line;
  JsonWriter out(line);
  out.line([&] {
    open_answer(out, "ok", id);
    write_fields(out);
  });
  return line;
}

inline std::string ok_line(std::string_view id) {
  return ok_line(id, [](JsonWriter& /*out*/) {});
}

std::string error_line(std::string_view id, const protocol::Error& error);
std::string snapshot_line(const Game& game, view::Viewer viewer);
// For the game's latest step.
std::string update_line(const Game& game, view::Viewer viewer, bool with_players);

}  // namespace fray::host
