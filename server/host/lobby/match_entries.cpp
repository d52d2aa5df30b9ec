#include "fray/host/lobby/match_entries.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "fray/host/match/agenda.hpp"
#include "fray/host/match/match_metadata.hpp"

namespace fray::host {
namespace {

using nlohmann::ordered_json;

// One damaged match must not spoil a list.
ordered_json summary_of(const store::Listed& match) {
  ordered_json entry = ordered_json::parse(match.summary, nullptr, /*allow_exceptions=*/false);
  if (!entry.is_object()) entry = {{"match", match.match}};
  entry["created"] = format_date(match.created);
  return entry;
}

MatchMetadata metadata_of(const store::Listed& match) {
  try {
    return MatchMetadata::restore(match.roster);
  } catch (const ordered_json::exception&) {
    return {};
  }
}

std::optional<engine::Seat> seat_held_or_kept(const MatchMetadata& metadata, const std::string& player) {
  if (const auto held = metadata.seat_of(player)) return held;
  const auto kept = std::ranges::find(metadata.seats, player, &SeatHolder::reserved_for);
  if (kept == metadata.seats.end()) return {};
  return static_cast<engine::Seat>(kept - metadata.seats.begin());
}

// Those that any of `readers`, a bit for each seat, may know of.
void add_turns(ordered_json& entry, const Agenda& agenda, std::uint64_t readers) {
  ordered_json seats = ordered_json::array();
  std::optional<Date> first;
  for (const Agenda::Turn& turn : agenda.turns) {
    if ((turn.known_to & readers) == 0) continue;
    seats.push_back(number_of(turn.which.seat));
    if (turn.deadline) first = std::min(first.value_or(Date::max()), *turn.deadline);
  }
  entry["turns"] = std::move(seats);
  if (first) entry["deadline"] = format_date(*first);
}

std::string_view result_for(const ordered_json& entry, engine::Seat seat) {
  if (!entry.contains("winner")) return "draw";
  const ordered_json winners = entry.value("winning_seats", ordered_json::array());
  return std::count(winners.begin(), winners.end(), number_of(seat)) > 0 ? "won" : "lost";
}

}  // namespace

std::string public_entry(const store::Listed& match) { return summary_of(match).dump(); }

std::string own_entry(const store::Listed& match, const std::string& player) {
  ordered_json entry = summary_of(match);
  const MatchMetadata metadata = metadata_of(match);
  const Agenda agenda = Agenda::restore(match.agenda);
  const std::optional<engine::Seat> seat = seat_held_or_kept(metadata, player);
  const Agenda::Turn* own = seat ? agenda.turn_of(*seat) : nullptr;
  if (agenda.is_played_openly || entry.value("status", "") != "running") entry["changed"] = format_date(match.changed);
  if (seat) entry["seat"] = number_of(*seat);
  entry["your_turn"] = own != nullptr;
  add_turns(entry, agenda, seat ? std::uint64_t{1} << number_of(*seat) : 0);
  if (own != nullptr && own->deadline) entry["deadline"] = format_date(*own->deadline);
  if (metadata.paused) entry["paused"] = true;
  if (seat && entry.contains("reason")) entry["result"] = result_for(entry, *seat);
  entry.erase("winning_seats");
  return entry.dump();
}

std::string operators_entry(const store::Listed& match) {
  ordered_json entry = summary_of(match);
  const MatchMetadata metadata = metadata_of(match);
  entry.erase("winning_seats");
  for (ordered_json& player : entry["players"]) {
    const std::size_t seat = player.value("seat", metadata.seats.size());
    if (seat < metadata.seats.size()) player["player"] = metadata.seats[seat].player.id;
  }
  entry["changed"] = format_date(match.changed);
  entry["steps"] = match.steps;
  entry["marks"] = metadata.marks();
  add_turns(entry, Agenda::restore(match.agenda), ~std::uint64_t{0});
  if (metadata.paused) entry["paused"] = true;
  return entry.dump();
}

}  // namespace fray::host
