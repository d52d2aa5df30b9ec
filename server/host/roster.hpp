#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fray/engine/types.hpp"
#include "fray/host/tokens.hpp"

namespace fray::host {

struct SeatHolder {
  // With an empty id while the seat is free.
  Player player;
  std::int64_t next_seq = 1;
  std::int64_t rev = 0;

  bool taken() const { return !player.id.empty(); }
};

// What the host knows of a match beside its battle. It is stored when a seat changes hands and with each checkpoint;
// the counts are brought up to date from the steps that follow.
struct Roster {
  std::int64_t steps = 0;
  std::vector<SeatHolder> seats;
  std::int64_t spectators_rev = 0;

  std::optional<engine::Seat> seat_of(std::string_view player) const;
  std::optional<engine::Seat> lowest_free_seat() const { return seat_of(""); }

  SeatHolder& operator[](engine::Seat seat) { return seats.at(number_of(seat)); }
  const SeatHolder& operator[](engine::Seat seat) const { return seats.at(number_of(seat)); }
  std::int64_t rev(std::optional<engine::Seat> viewer) const { return viewer ? (*this)[*viewer].rev : spectators_rev; }

  std::string save() const;
  static Roster restore(std::string_view saved);
};

}  // namespace fray::host
