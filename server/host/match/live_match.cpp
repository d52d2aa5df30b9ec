#include "fray/host/match/live_match.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <spdlog/spdlog.h>

#include "fray/host/match/lines.hpp"
#include "fray/view/view.hpp"
#include "fray/view/waiting_room.hpp"

namespace fray::host {

void LiveMatch::play(const engine::Input& input) {
  const std::optional<view::Viewer> spectator_before = record_->viewer({});
  // Followers in the waiting room have not seen the real board. They get a snapshot of it before the first update.
  std::map<Place, std::string> starts;
  const auto* entering = std::get_if<engine::Enter>(&input);
  if (record_->shows_waiting_room() && entering == nullptr) {
    audience_.hold([&](Place place, std::string& /*held*/) { starts[place] = snapshot(place, /*in_room=*/false); });
  }
  const engine::Verdict refusal = record_->play(input);
  for (const std::string& line : record_->battle().printed()) spdlog::info("match {}: {}", record_->id(), line);
  for (const std::string& error : record_->battle().script_errors()) spdlog::warn("match {}: {}", record_->id(), error);
  if (refusal) throw protocol::Error(name_of(refusal->code), std::string(refusal->reason));
  bots_.watch(*record_);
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
      events.write(out.key("events"), viewer, audience_.omissions(place));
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

// A snapshot has room for one clock, so any others follow it as lines of their own.
std::string LiveMatch::snapshot(Place place, bool in_room) const {
  const std::vector<TurnClocks::Reading> clocks = shown_to(place, turn_clocks_.read(*record_, loop_.now()));
  std::string lines = match_line("snapshot", record_->id(), [&](JsonWriter& out) {
    out.field("rev", record_->metadata().rev(place));
    write_lobby(out, record_->metadata(), place);
    if (!clocks.empty()) out.key("clock").object([&] { write_clock(out, clocks.front()); });
    record_->chat().write(out, place ? number_of(record_->world().team_of(*place)) : RecentChat::everyone,
                          place ? record_->metadata()[*place].first_chat : 0);
    const auto write = in_room ? view::write_waiting_room : view::write_state;
    write(out.key("state"), record_->battle(), record_->viewer(place).value(), record_->origin().seeded);
  });
  for (std::size_t nth = 1; nth < clocks.size(); ++nth) append_clock(lines, clocks[nth]);
  append_hurries(lines, place, stand_ins_.hurries(loop_.now()));
  return lines;
}

void LiveMatch::give_back(engine::Seat seat) {
  stand_ins_.note_sign_of_life(seat, loop_.now());
  const engine::World& world = record_->world();
  if (world.phase == engine::Phase::running && world[seat].controller == engine::Controller::bot)
    play(engine::Control{seat, false});
}

void LiveMatch::restore_clocks(Duration delay) {
  const Agenda& stored = record_->agenda();
  if (!stored.alarm) return;
  for (const AwaitedTurn& turn : record_->awaited_turns()) {
    const Agenda::Turn* same = stored.turn_of(turn.seat);
    if (same == nullptr || same->which != turn || !same->deadline) continue;
    turn_clocks_.restore(*record_, turn, first_time_ + (*same->deadline - first_date_) + delay, loop_.now());
  }
  for (const Agenda::ClosedTurn& turn : stored.closed) turn_clocks_.restore(turn);
}

void LiveMatch::follow_outages(const Outages& outages) {
  if (record_->metadata().terms.timer.turn_ms == 0) return;
  const auto [total, in_doubt] = outages.known();
  turn_clocks_.charge_until(in_doubt ? loop_.now() - *in_doubt : Time::max());
  if (!outages_) outages_ = total;
  const bool is_news = total > *outages_;
  // With no clock running the store counts no outage, but the date may have jumped all the same.
  if (!is_news && turn_clocks_.first_deadline()) return;
  // The loop's clock has missed the outage if the machine slept, or if its date was put forward.
  const auto missed = std::chrono::round<std::chrono::seconds>(loop_.date() - date_of(loop_.now()));
  first_date_ += missed;
  if (!is_news) return;
  const std::chrono::milliseconds delay = total - *std::exchange(outages_, total);
  turn_clocks_.postpone(delay - missed);
  record_->postpone_agenda(delay);
  follow_turn_clocks();
}

Agenda LiveMatch::agenda(bool is_abandoned) const {
  Agenda agenda = record_->open_turns();
  if (is_abandoned || !turn_clocks_.first_deadline()) return agenda;
  for (Agenda::Turn& turn : agenda.turns) {
    const std::optional<Time> deadline = turn_clocks_.deadline_of(turn.which.seat);
    if (!deadline) continue;
    turn.deadline = date_of(*deadline);
    agenda.alarm = std::min(agenda.alarm.value_or(Date::max()), *turn.deadline);
  }
  agenda.closed = turn_clocks_.closed_turns();
  return agenda;
}

void LiveMatch::follow_clocks() {
  follow_turn_clocks();
  const std::vector<StandIns::Hurry> changed = stand_ins_.follow_hurries(loop_.now());
  if (changed.empty()) return;
  audience_.hold([&](Place place, std::string& held) { append_hurries(held, place, changed); });
}

void LiveMatch::follow_turn_clocks() {
  if (record_->metadata().terms.timer.turn_ms == 0) return;
  const std::vector<AwaitedTurn> awaited = record_->awaited_turns();
  const std::vector<TurnClocks::Reading> changed = turn_clocks_.follow(*record_, awaited, loop_.now());
  // Elsewhere a clock ends with its turn, which needs no word.
  std::vector<TurnClocks::Reading> ended;
  if (record_->world().may_open_several_turns()) {
    for (const engine::Seat seat : std::exchange(timed_seats_, {})) {
      if (!turn_clocks_.deadline_of(seat)) ended.push_back({.seat = seat});
    }
    for (const AwaitedTurn& turn : awaited) timed_seats_.push_back(turn.seat);
  }
  if (changed.empty() && ended.empty()) return;
  audience_.hold([&](Place place, std::string& held) {
    for (const TurnClocks::Reading& clock : shown_to(place, ended)) append_clock(held, clock, /*over=*/true);
    for (const TurnClocks::Reading& clock : shown_to(place, changed)) append_clock(held, clock);
  });
}

std::vector<TurnClocks::Reading> LiveMatch::shown_to(Place place, std::vector<TurnClocks::Reading> clocks) const {
  const engine::World& world = record_->world();
  if (world.has_fog()) {
    // Whose turn it is would tell of actors that the viewer cannot see.
    const std::optional<view::Viewer> viewer = record_->viewer(place);
    std::erase_if(clocks, [&](const TurnClocks::Reading& clock) {
      return !viewer || !viewer->is_among(engine::only(world.team_of(clock.seat)));
    });
  }
  const auto own = std::ranges::find_if(clocks, [&](const TurnClocks::Reading& clock) { return clock.seat == place; });
  if (own != clocks.end()) std::rotate(clocks.begin(), own, own + 1);
  return clocks;
}

void LiveMatch::append_clock(std::string& lines, const TurnClocks::Reading& clock, bool over) const {
  append_match_line(lines, "clock", record_->id(), [&](JsonWriter& out) {
    write_clock(out, clock);
    if (over) out.field("over", true);
  });
}

void LiveMatch::append_hurries(std::string& lines, Place place, std::span<const StandIns::Hurry> hurries) const {
  for (const StandIns::Hurry& hurry : hurries) {
    if (!record_->are_teammates(place, hurry.seat)) continue;
    append_match_line(lines, "hurry", record_->id(), [&](JsonWriter& out) {
      out.field("seat", number_of(hurry.seat));
      out.field("by", number_of(hurry.by));
      out.field("left_ms", hurry.left.count());
      out.field("running", hurry.running);
      if (hurry.over) out.field("over", true);
    });
  }
}

}  // namespace fray::host
