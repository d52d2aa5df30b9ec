#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "fray/engine/model/acting.hpp"

// Time under loose turns. Seats that share a fight are one group, and any other seat is a group by itself. Each group
// has its own time, which also passes for the entities that its seats keep.
namespace fray::engine {

// A set of seats, a bit for each.
using Seats = std::uint64_t;
inline constexpr Seats all_seats = ~Seats{0};
constexpr Seats only(Seat seat) { return Seats{1} << number_of(seat); }

void each_seat(Seats seats, auto&& visit) {
  for (; seats != 0; seats &= seats - 1) visit(static_cast<Seat>(std::countr_zero(seats)));
}

// What holds a seat in a fight.
struct Contact {
  EntityId with = EntityId::none;
  // It ends when this many more of the seat's turns have closed, unless it is renewed.
  int turns = 0;
  // It is no enemy nearby, but the seat did something to it, or it did something to the seat's fight.
  bool is_by_effect = false;

  friend bool operator==(const Contact&, const Contact&) = default;
};

struct SeatClock {
  // Its group's time.
  Tick now = 0;
  // What its player is shown. It is ahead of `now` if a turn was opened early, beside an ally's.
  Tick shown = 0;
  // The group's lowest seat.
  Seat group{};
  bool is_in_fight = false;
  // In id order.
  std::vector<Contact> contacts;

  // Its open turn, set aside while it does not act. `turn.seat` is empty if it has none.
  Acting turn;
  Tick turn_tick = 0;
  // In id order.
  std::vector<EntityId> unsettled;

  friend bool operator==(const SeatClock&, const SeatClock&) = default;
};

}  // namespace fray::engine
