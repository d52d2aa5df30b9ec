#include "fray/host/match/vacancies.hpp"

#include <algorithm>

namespace fray::host {
namespace {

bool is_open(const MatchRecord& record, engine::Seat seat) {
  const engine::World& world = record.world();
  if (world.phase == engine::Phase::waiting) return record.metadata()[seat].plan == SeatHolder::Plan::player;
  // A fork is under way before its players have come.
  if (world.phase == engine::Phase::running && record.metadata()[seat].plan == SeatHolder::Plan::player) return true;
  if (world.phase == engine::Phase::finished || !world.scenario().late_join) return false;
  const engine::SeatState& state = world[seat];
  return state.controller == engine::Controller::absent ||
         (state.controller == engine::Controller::bot && has_a_part_to_play(world, seat));
}

}  // namespace

bool is_vacant(const MatchRecord& record, engine::Seat seat) {
  return !record.metadata()[seat].taken() && is_open(record, seat);
}

std::vector<engine::Seat> free_seats(const MatchRecord& record, std::string_view player) {
  const MatchMetadata& metadata = record.metadata();
  // A player for whom a seat is kept gets no other.
  const std::string_view key = std::ranges::count(metadata.seats, player, &SeatHolder::reserved_for) > 0 ? player : "";
  std::vector<engine::Seat> seats = metadata.every_seat();
  std::erase_if(seats, [&](engine::Seat seat) {
    return !is_vacant(record, seat) || metadata[seat].reserved_for != key || metadata[seat].needs_ticket;
  });
  return seats;
}

}  // namespace fray::host
