#include "fray/host/table.hpp"

#include <spdlog/spdlog.h>

#include "fray/host/lines.hpp"
#include "fray/view/view.hpp"
#include "fray/view/waiting_room.hpp"

namespace fray::host {

void Table::play(const engine::Input& input) {
  const std::optional<view::Viewer> spectator_before = game_->viewer({});
  // The first update builds on the real start, which its followers have yet to see.
  std::map<Place, std::string> starts;
  const auto* entering = std::get_if<engine::Enter>(&input);
  if (game_->shows_waiting_room() && entering == nullptr) {
    audience_.hold([&](Place place, std::string& /*held*/) { starts[place] = snapshot(place, /*in_room=*/false); });
  }
  const engine::Verdict refusal = game_->play(input);
  for (const std::string& error : game_->world().step.meter.script_errors)
    spdlog::warn("match {}: {}", game_->id(), error);
  if (refusal) throw protocol::Error(name_of(refusal->code), std::string(refusal->reason));
  if (game_->shows_waiting_room()) {
    return audience_.hold([&](Place place, std::string& held) {
      if (view::shows_in_waiting_room(game_->world(), *game_->viewer(place), entering->seat)) held += snapshot(place);
    });
  }
  view::StepEvents events(game_->battle());
  audience_.hold([&](Place place, std::string& held) {
    if (!starts.empty()) held += starts.at(place);
    if (!game_->is_heard(place)) return;
    const view::Viewer viewer = *game_->viewer(place);
    append_match_line(held, "update", game_->id(), [&](JsonWriter& out) {
      out.field("rev", game_->roster().rev(place));
      if (std::holds_alternative<engine::Start>(input)) write_players(out.key("players"), game_->roster());
      events.write(out.key("events"), viewer);
    });
    // The end of a match shows its spectators what was hidden from them.
    if (!place && spectator_before != viewer) held += snapshot(place);
  });
}

void Table::announce() {
  audience_.hold([&](Place place, std::string& held) {
    append_match_line(held, "lobby", game_->id(), [&](JsonWriter& out) { write_lobby(out, game_->roster(), place); });
  });
}

void Table::show_everyone() {
  audience_.hold([&](Place place, std::string& held) { held += snapshot(place); });
}

std::string Table::snapshot(Place place, bool in_room) const {
  return match_line("snapshot", game_->id(), [&](JsonWriter& out) {
    out.field("rev", game_->roster().rev(place));
    write_lobby(out, game_->roster(), place);
    if (const auto clock = clock_for(place)) out.key("clock").object([&] { write_clock(out, *clock); });
    const auto write = in_room ? view::write_waiting_room : view::write_state;
    write(out.key("state"), game_->battle(), game_->viewer(place).value(), game_->origin().seeded);
  });
}

void Table::follow_turn_clock() {
  if (!turn_clock_.follow(*game_, loop_)) return;
  audience_.hold([&](Place place, std::string& held) {
    const auto clock = clock_for(place);
    if (clock) append_match_line(held, "clock", game_->id(), [&](JsonWriter& out) { write_clock(out, *clock); });
  });
}

std::optional<TurnClock::Reading> Table::clock_for(Place place) const {
  const auto clock = turn_clock_.read(*game_, loop_.now());
  if (!clock || !game_->world().has_fog()) return clock;
  // Whose turn it is would tell of actors that the viewer cannot see.
  const auto viewer = game_->viewer(place);
  return viewer && viewer->is_among(engine::only(game_->world().team_of(clock->seat))) ? clock : std::nullopt;
}

}  // namespace fray::host
