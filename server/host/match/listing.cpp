#include "fray/host/match/listing.hpp"

#include <algorithm>

#include "fray/host/match/library.hpp"
#include "fray/host/match/lines.hpp"
#include "fray/host/match/vacancies.hpp"

namespace fray::host {
namespace {

bool is_in_quick_pool(const MatchRecord& record) {
  const MatchMetadata& metadata = record.metadata();
  // Whoever chose the seed could foresee the dice, and a setup or a timer makes it another battle than was asked for.
  const bool is_plain = !record.origin().seeded && record.origin().changes.empty() && !metadata.terms.by_backend() &&
                        metadata.terms.timer == default_timer(record.world().scenario());
  return record.world().phase == engine::Phase::waiting && metadata.terms.is_public && !metadata.dormant && is_plain &&
         metadata.players() > 0 && !free_seats(record, "").empty();
}

void write_ending(JsonWriter& out, const MatchRecord& record) {
  const engine::World& world = record.world();
  const std::optional<engine::Team> winner = world.outcome->winner;
  if (winner) out.field("winner", world.scenario().teams.at(number_of(*winner)));
  out.field("reason", name_of(world.outcome->reason));
  out.key("winning_seats").array(record.metadata().every_seat(), [&](engine::Seat seat) {
    if (world.team_of(seat) == winner) out.value(number_of(seat));
  });
}

}  // namespace

bool is_in_lobby(const MatchRecord& record) {
  return record.metadata().terms.is_public && record.world().phase != engine::Phase::finished;
}

store::Listing listing_of(const MatchRecord& record) {
  const MatchMetadata& metadata = record.metadata();
  const engine::World& world = record.world();
  store::Listing listing{.scenario = OfferedScenario{record.origin().pack, &world.scenario()}.full_name(),
                         .status = std::string(name_of(world.phase)),
                         .in_lobby = is_in_lobby(record),
                         .in_quick_pool = is_in_quick_pool(record)};
  for (const engine::Seat number : metadata.every_seat()) {
    const SeatHolder& seat = metadata[number];
    // A rematch that started without a player is no match of theirs. A backend's is, whoever played it.
    if (!seat.taken() && !is_vacant(record, number) && !metadata.terms.by_backend()) continue;
    const std::string& player = seat.taken() ? seat.player.id : seat.reserved_for;
    if (!player.empty() && std::ranges::count(listing.players, player) == 0) listing.players.push_back(player);
  }
  JsonWriter out(listing.summary);
  out.object([&] {
    out.field("match", record.id());
    out.field("scenario", listing.scenario);
    out.field("title", world.scenario().title);
    out.field("status", listing.status);
    out.field("seats", metadata.seats.size());
    out.field("free_seats", free_seats(record, "").size());
    write_players(out.key("players"), metadata);
    if (world.outcome) write_ending(out, record);
  });
  return listing;
}

}  // namespace fray::host
