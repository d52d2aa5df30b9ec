#include "fray/host/match/live_match.hpp"

#include <spdlog/spdlog.h>

#include "fray/host/match/lines.hpp"
#include "fray/view/view.hpp"
#include "fray/view/waiting_room.hpp"

namespace fray::host {

void LiveMatch::play(const engine::Input& input) {
  const std::optional<view::Viewer> spectator_before = record_->viewer({});
  // The first update builds on the real start, which its followers have yet to see.
  std::map<Place, std::string> starts;
  const auto* entering = std::get_if<engine::Enter>(&input);
  if (record_->shows_waiting_room() && entering == nullptr) {
    audience_.hold([&](Place place, std::string& /*held*/) { starts[place] = snapshot(place, /*in_room=*/false); });
  }
  const engine::Verdict refusal = record_->play(input);
  for (const std::string& error : record_->world().script_errors) spdlog::warn("match {}: {}", record_->id(), error);
  if (refusal) throw protocol::Error(name_of(refusal->code), std::string(refusal->reason));
  if (record_->shows_waiting_room()) {
    return audience_.hold([&](Place place, std::string& held) {
      if (view::shows_in_waiting_room(record_->world(), *record_->viewer(place), entering->seat))
        held += snapshot(place);
    });
  }
  view::StepEvents events(record_->battle());
  audience_.hold([&](Place place, std::string& held) {
    if (!starts.empty()) held += starts.at(place);
    if (!record_->is_heard(place)) return;
    const view::Viewer viewer = *record_->viewer(place);
    append_match_line(held, "update", record_->id(), [&](JsonWriter& out) {
      out.field("rev", record_->metadata().rev(place));
      if (std::holds_alternative<engine::Start>(input)) write_players(out.key("players"), record_->metadata());
      events.write(out.key("events"), viewer);
    });
    // The end of a match shows its spectators what was hidden from them.
    if (!place && spectator_before != viewer) held += snapshot(place);
  });
}

void LiveMatch::announce() {
  audience_.hold([&](Place place, std::string& held) {
    append_match_line(held, "lobby", record_->id(),
                      [&](JsonWriter& out) { write_lobby(out, record_->metadata(), place); });
  });
}

void LiveMatch::show_everyone() {
  audience_.hold([&](Place place, std::string& held) { held += snapshot(place); });
}

std::string LiveMatch::snapshot(Place place, bool in_room) const {
  return match_line("snapshot", record_->id(), [&](JsonWriter& out) {
    out.field("rev", record_->metadata().rev(place));
    write_lobby(out, record_->metadata(), place);
    if (const auto clock = clock_for(place)) out.key("clock").object([&] { write_clock(out, *clock); });
    const auto write = in_room ? view::write_waiting_room : view::write_state;
    write(out.key("state"), record_->battle(), record_->viewer(place).value(), record_->origin().seeded);
  });
}

void LiveMatch::follow_turn_clocks() {
  if (!turn_clocks_.follow(*record_, loop_)) return;
  audience_.hold([&](Place place, std::string& held) {
    const auto clock = clock_for(place);
    if (clock) append_match_line(held, "clock", record_->id(), [&](JsonWriter& out) { write_clock(out, *clock); });
  });
}

std::optional<TurnClocks::Reading> LiveMatch::clock_for(Place place) const {
  const auto clock = turn_clocks_.read(*record_, loop_.now());
  if (!clock || !record_->world().has_fog()) return clock;
  // Whose turn it is would tell of actors that the viewer cannot see.
  const auto viewer = record_->viewer(place);
  return viewer && viewer->is_among(engine::only(record_->world().team_of(clock->seat))) ? clock : std::nullopt;
}

}  // namespace fray::host
