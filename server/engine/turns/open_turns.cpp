#include "fray/engine/turns/open_turns.hpp"

#include <algorithm>
#include <utility>

#include "fray/engine/rules/outcome.hpp"

namespace fray::engine {
namespace {

// For one that is waiting in the seat's turn, which others may share.
bool is_the_seats_to_play(const World& world, Seat seat, EntityId id) {
  return world.get(id).seat == seat && std::ranges::none_of(world[seat].choices, [&](const SealedChoice& choice) {
           return choice.is_closing && choice.action.actor == id;
         });
}

// Nobody should choose against a side whose replacement is yet to come.
bool does_round_wait(const World& world) { return world.seals_choices() && seats_that_must_answer(world) != 0; }

// Without actors if the battle does not wait for the seat.
OpenTurn turn_due(const World& world, Seat seat) {
  OpenTurn turn{seat};
  if (const Entity* asked = one_to_answer(world, seat)) {
    turn.is_required = true;
    if (!world[seat].answer) turn.actors.push_back(asked->id);
  } else if (!world.in_real_time() && !does_round_wait(world)) {
    turn.actors = world.acting_of(seat).waiting;
    std::erase_if(turn.actors, [&](EntityId id) { return !is_the_seats_to_play(world, seat, id); });
  }
  if (!turn.actors.empty()) turn.actor = turn.actors.front();
  return turn;
}

}  // namespace

Seats seats_in_turn(const World& world) {
  if (!world.has_fixed_turns()) return world.acting.seat ? only(*world.acting.seat) : 0;
  Seats seats = 0;
  for (const EntityId id : world.acting.members) {
    if (const std::optional<Seat> seat = world.get(id).seat) seats |= only(*seat);
  }
  return seats;
}

bool is_awaited(const World& world, Seat seat, EntityId id) {
  return world.acting_of(seat).awaits(id) && is_the_seats_to_play(world, seat, id);
}

EntityId first_awaited(const World& world, Seat seat) {
  const std::vector<EntityId>& waiting = world.acting_of(seat).waiting;
  const auto first = std::ranges::find_if(waiting, [&](EntityId id) { return is_the_seats_to_play(world, seat, id); });
  return first != waiting.end() ? *first : EntityId::none;
}

[[gnu::flatten]] bool is_turn_open(const World& world, const Acting& turn) {
  return !turn.waiting.empty() && !decided_outcome(world);
}

bool can_act(const World& world, Seat seat) {
  return first_awaited(world, seat) != EntityId::none && one_to_answer(world, seat) == nullptr &&
         !does_round_wait(world) && !decided_outcome(world);
}

void list_open_turn(World& world, Seat seat) {
  OpenTurn turn = turn_due(world, seat);
  if (turn.actors.empty()) return end_open_turn(world, seat);
  const auto place = std::ranges::lower_bound(world.open_turns, seat, {}, &OpenTurn::seat);
  if (place == world.open_turns.end() || place->seat != seat)
    return world.emit(announcement(world, *world.open_turns.insert(place, std::move(turn))));
  if (*place == turn) return;

  *place = std::move(turn);
  // Even a word that says nothing new would let others count the seat's actions.
  if (world.seals_choices()) return;
  const event::TurnOpened news = announcement(world, *place);
  world.emit(news, news.actors_seen_by);
}

void list_open_turns(World& world) {
  for (int seat = 0; seat < std::ssize(world.seats); ++seat) list_open_turn(world, static_cast<Seat>(seat));
}

void end_open_turn(World& world, Seat seat) {
  if (std::erase_if(world.open_turns, [&](const OpenTurn& open) { return open.seat == seat; }) > 0)
    world.emit(event::TurnEnded{seat});
}

}  // namespace fray::engine
