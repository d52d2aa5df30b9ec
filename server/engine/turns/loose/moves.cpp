#include "fray/engine/turns/loose/moves.hpp"

#include <algorithm>
#include <utility>

#include "fray/engine/model/stats.hpp"
#include "fray/engine/rules/actors/death.hpp"
#include "fray/engine/rules/deployment.hpp"
#include "fray/engine/rules/life_cycle.hpp"
#include "fray/engine/rules/rounds.hpp"
#include "fray/engine/turns/loose/clocks.hpp"
#include "fray/engine/turns/loose/contacts.hpp"
#include "fray/engine/turns/loose/group_time.hpp"
#include "fray/engine/turns/loose/groups.hpp"
#include "fray/engine/turns/turns.hpp"

namespace fray::engine {
namespace {

void play_in_turn(World& world, Seat seat, auto&& play) {
  take_up_turn(world, seat);
  world.step.action.affected.clear();
  play();
  set_aside_turn(world, seat);
  stop_running(world);
  add_contacts_by_effect(world, seat, world.step.action.affected);
}

void play_action(World& world, Move& move, bool observes) {
  const Action action = move.past.action;
  play_in_turn(world, move.seat, [&] {
    if (action.kind == ActionKind::end_turn) return make_all_wait(world);
    if (!observes) return take_action(world, world.get(action.actor), action);
    move.past = take_and_remember(world, action);
  });
}

void play_waves(World& world) {
  const EntityId last_id = world.last_id;
  begin_rounds(world);
  bring_waves(world);
  // Time may stand still where they come, and they would never be seen to arrive.
  if (std::ranges::any_of(world.clocks, [](const SeatClock& clock) { return clock.turn.seat.has_value(); }))
    join_at_once(world, last_id);
}

// It begins at the scenario's tick, so that its play moves the scenario on.
bool play_entry(World& world, const Move& move) {
  const EntityId last_id = world.last_id;
  world[move.seat].actor_class = move.actor_class;
  if (!bring_in(world, move.seat)) return false;
  join_at_once(world, last_id);
  catch_up(world, move.seat, world.furthest_tick);
  return true;
}

void play_by_kind(World& world, Move& move, bool observes, const std::function<bool()>& may_go_on) {
  switch (move.kind) {
    case MoveKind::action:
      return play_action(world, move, observes);
    case MoveKind::close_turn:
      count_down_contacts(world, move.seat);
      return play_in_turn(world, move.seat, [&] { close_turn(world); });
    case MoveKind::pass_time:
      move.amount = pass_time(world, world.clock_of(move.seat).group, may_go_on);
      return;
    case MoveKind::bring_waves:
      return play_waves(world);
    case MoveKind::enter:
      move.amount = play_entry(world, move) ? 1 : 0;
      return;
    case MoveKind::resign:
      return withdraw_seat(world, move.seat);
    case MoveKind::catch_up:
      return catch_up(world, move.seat, move.amount);
  }
}

Verdict check_before(World& world, const Move& move) {
  if (move.kind != MoveKind::action && move.kind != MoveKind::close_turn) return {};
  const Acting& turn = world.acting_of(move.seat);
  const bool closes = move.kind == MoveKind::close_turn;
  if (!turn.seat || is_turn_open(world, turn) == closes) return refusals::relied_on;
  if (closes || move.past.action.kind == ActionKind::end_turn) return {};
  return check_before_replay(world, turn, move.past.action);
}

bool has_lost_its_turn(const World& world, const SeatClock& clock, EntityId id) {
  const Entity& actor = world.get(id);
  return actor.pace.due != clock.turn_tick || bears(actor.actor(), &StatusKind::stun);
}

}  // namespace

void play_move(World& world, Move& move, bool observes, const std::function<bool()>& may_go_on) {
  const std::size_t told = world.step.events.size();
  const Meter& meter = world.step.meter;
  const int calls = meter.script_calls;
  const std::size_t exhausted = meter.facts.exhausted.size();
  move.last_id = world.last_id;
  play_by_kind(world, move, observes, may_go_on);
  if (move.did_nothing()) return;

  move.ids = number_of(world.last_id) - number_of(move.last_id);
  if (observes) {
    move.facts = {};
    for (const int call : std::span(meter.facts.exhausted).subspan(exhausted))
      move.facts.exhausted.push_back(call - calls);
    if (move.kind != MoveKind::action)
      move.past.trace = ActionResult{std::span(world.step.events).subspan(told)}.trace();
  }
  // The close of its turn comes next.
  const bool closes = move.kind == MoveKind::action && world.acting_of(move.seat).waiting.empty();
  if (!closes) tidy_up(world);
}

Verdict replay_move(World& world, Move& move, bool must_match) {
  world.step = {.meter = {.recorded = move.facts}};
  if (Verdict refusal = check_before(world, move)) return refusal;

  // Ids stay as they were given, or a cancel would rename what other seats have spawned since.
  const bool keeps_ids = world.seats.size() > 1;
  const EntityId last_id = world.last_id;
  if (keeps_ids) world.last_id = move.last_id;
  const Move old = move;
  std::int64_t left = old.amount;
  play_move(world, move, /*observes=*/true, [&] { return left-- > 0; });
  world.last_id = move.ids > 0 ? std::max(world.last_id, last_id) : last_id;
  if (move.amount != old.amount || (keeps_ids && move.ids > old.ids)) return refusals::relied_on;

  const PastAction again = move.past;
  // What was final stays so, though a friend's earlier look may now have shown it first.
  move.past.is_cancellable = old.past.is_cancellable;
  move.past.reveals_something |= old.past.reveals_something;
  move.past.touched_unseen |= old.past.touched_unseen;
  if (!must_match) return {};
  if (move.kind == MoveKind::action && old.past.action.kind != ActionKind::end_turn)
    return check_after_replay(world, old.past, again);
  return again.trace == old.past.trace ? Verdict() : refusals::relied_on;
}

void tidy_up(World& world) {
  for (const SeatClock& clock : world.clocks) {
    if (std::ranges::none_of(clock.turn.waiting, [&](EntityId id) { return has_lost_its_turn(world, clock, id); }))
      continue;
    play_in_turn(world, *clock.turn.seat, [&] { drop_all_who_cannot_act(world); });
  }
  settle_ledgers(world);
  stop_running(world);
  // The order in which groups did these is no part of the state.
  std::ranges::sort(world.arriving, {}, &Entity::id);
  std::ranges::sort(world.opened_doors);
  regroup(world);
}

}  // namespace fray::engine
