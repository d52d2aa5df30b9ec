#include "fray/engine/turns/loose/shared_history.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <tuple>
#include <utility>

#include "fray/engine/rules/actions/actions.hpp"
#include "fray/engine/space/fog.hpp"
#include "fray/engine/turns/cancel_history.hpp"
#include "fray/engine/turns/loose/clocks.hpp"

namespace fray::engine {
namespace {

// Of a turn that is still open.
bool is_open_cast(const Move& move) { return move.past.is_cancellable; }

bool replay_all(World& world, std::span<Move> moves) {
  return std::ranges::all_of(moves, [&](Move& move) { return !replay_move(world, move, /*must_match=*/false); });
}

// Leaves the world as if that cast had never been made, and fills `played` with the other moves as they then are.
Verdict replay_without(const Move& cast, const std::vector<Move>& moves, World& world, std::vector<Move>& played) {
  for (const Move& move : moves) {
    if (&move == &cast) continue;
    if (Verdict refusal = replay_move(world, played.emplace_back(move), /*must_match=*/true)) return refusal;
  }
  return {};
}

// Empty if the other moves rely on it.
std::optional<World> world_without(const Move& cast, const std::vector<Move>& moves, World world) {
  std::vector<Move> played;
  if (replay_without(cast, moves, world, played)) return {};
  return world;
}

// A save does not hold those, so the casts that made them must stay among the moves.
bool has_scaled_factors(const World& world) {
  return std::ranges::any_of(world.indexes.set_aside_scaled, [](const ScaledFactors& it) { return !it.list.empty(); });
}

std::ptrdiff_t count_revealing(std::span<const Move> moves) {
  return std::ranges::count_if(moves, [](const Move& move) { return move.past.reveals_something; }) +
         std::ranges::count_if(moves, [](const Move& move) { return move.past.touched_unseen; });
}

std::shared_ptr<const World> to_keep(World world) {
  world.step = {};
  forget_the_removed(world);
  return std::make_shared<World>(std::move(world));
}

// In all that moves change, but for the numbers that a team has given to what it saw.
bool are_alike(const World& a, const World& b) {
  const auto parts = [](const World& it) {
    return std::tie(it.entities, it.arriving, it.clocks, it.opened_doors, it.changed_cells, it.variables, it.draws,
                    it.waves_called, it.rounds_begun, it.at_goal);
  };
  return parts(a) == parts(b) && a.scripted_outcome.has_value() == b.scripted_outcome.has_value();
}

Verdict check_same_lives_and_turns(const World& a, const World& b) {
  if (!std::ranges::equal(a.entities, b.entities, {}, &Entity::id, &Entity::id)) return refusals::relied_on;
  if (!std::ranges::equal(a.entities, b.entities, {}, &Entity::alive, &Entity::alive))
    return refusals::changes_who_lives;
  const auto has_turn = [](const SeatClock& clock) { return clock.turn.seat.has_value(); };
  return std::ranges::equal(a.clocks, b.clocks, {}, has_turn, has_turn) ? Verdict() : refusals::relied_on;
}

}  // namespace

void SharedHistory::play(World& world, Move& move, const std::function<bool()>& may_go_on) {
  play_move(world, move, before_ != nullptr, may_go_on);
  if (before_ && !move.did_nothing()) moves_.push_back(move);
}

void SharedHistory::act(World& world, Seat seat, const Action& action) {
  if (!before_ && action.kind == ActionKind::cast &&
      can_be_cancelled(world.acting_of(seat), world.get(action.actor), action))
    before_ = snapshot_of(world);
  Move move{MoveKind::action, seat, {action}};
  play(world, move);
  const auto is_own_cast = [&](const Move& past) { return is_open_cast(past) && past.seat == seat; };
  if (std::ranges::count_if(moves_, is_own_cast) > limits::open_casts)
    std::ranges::find_if(moves_, is_own_cast)->past.is_cancellable = false;
}

void SharedHistory::close_turn(World& world, Seat seat) {
  for (Move& move : moves_) move.past.is_cancellable &= move.seat != seat;
  if (std::ranges::none_of(moves_, is_open_cast)) *this = {};
  Move move{MoveKind::close_turn, seat};
  play(world, move);
}

bool SharedHistory::pass_time(World& world, Seat group, const std::function<bool()>& may_go_on) {
  Move move{MoveKind::pass_time, group};
  play(world, move, may_go_on);
  return move.amount > 0;
}

void SharedHistory::bring_waves(World& world) {
  Move move{MoveKind::bring_waves};
  play(world, move);
}

bool SharedHistory::let_in(World& world, Seat seat) {
  Move move{.kind = MoveKind::enter, .seat = seat, .actor_class = world[seat].actor_class};
  play(world, move);
  return !move.did_nothing();
}

void SharedHistory::resign(World& world, Seat seat) {
  Move move{MoveKind::resign, seat};
  play(world, move);
}

std::vector<Move>::const_iterator SharedHistory::cast_for(const Action& cancel) const {
  return std::ranges::find_if(moves_, [&](const Move& move) {
    return is_open_cast(move) && move.past.action.actor == cancel.actor && move.past.action.slot == cancel.slot;
  });
}

Verdict SharedHistory::check_cancel(const World& world, const Action& cancel) const {
  const auto cast = cast_for(cancel);
  if (cast == moves_.end()) {
    const bool was_cancellable = ability_of(world.get(cancel.actor), cancel)->can_take_back();
    return was_cancellable ? no_cancel("that cast has become final") : refusals::not_cancellable;
  }
  if (cast->past.reveals_something) return refusals::reveals_something;
  // Whether such a move would do the same without the cast depends on what is there.
  const auto is_out_of_sight = [&](const Move& later) {
    return later.past.touched_unseen &&
           (later.seat == cast->seat || std::ranges::count(cast->past.reached, later.past.action.actor) > 0);
  };
  if (std::any_of(cast, moves_.end(), is_out_of_sight)) return refusals::later_out_of_sight;
  World next = *before_;
  std::vector<Move> moves;
  if (Verdict refusal = replay_without(*cast, moves_, next, moves)) return refusal;
  return check_same_lives_and_turns(world, next);
}

void SharedHistory::cancel(World& world, const Action& cancel) {
  World next = *before_;
  std::vector<Move> moves;
  require(!replay_without(*cast_for(cancel), moves_, next, moves), "a cancel that was checked can be played");
  // The cast may have brought a seat into a fight, whose time it keeps.
  for (int seat = 0; seat < std::ssize(world.clocks); ++seat) {
    if (next.clocks[seat].shown >= world.clocks[seat].shown) continue;
    play_move(next, moves.emplace_back(Move{MoveKind::catch_up, static_cast<Seat>(seat), {}, world.clocks[seat].shown}),
              true);
  }

  // The step has only the news of the cancel, not that of playing the moves again.
  next.step = std::move(world.step);
  next.effort() += effort_of::actor_turn * std::ssize(moves);
  next.seating() = std::move(world.seating());
  next.knowledge = std::move(world.knowledge);
  for (int seat = 0; seat < std::ssize(world.clocks); ++seat) {
    const Tick shown = next.clocks[seat].shown;
    const bool is_furthest = shown == next.furthest_tick && shown > world.furthest_tick;
    if (shown > world.clocks[seat].shown) next.emit(event::Ticked{shown, only(static_cast<Seat>(seat)), is_furthest});
  }
  const Entity& caster = world.get(cancel.actor);
  next.emit(event::Cancelled{{caster.id, cancel.slot, ability_of(caster, cancel)}}, caster.seen_by);
  tell_revisions(world, next);
  world = std::move(next);
  moves_ = std::move(moves);
  if (std::ranges::none_of(moves_, is_open_cast)) *this = {};
}

void SharedHistory::drop_moves_before_first_cast() {
  const auto first = std::ranges::find_if(moves_, is_open_cast);
  if (first == moves_.begin()) return;
  World before = *before_;
  std::vector<Move> dropped(moves_.begin(), first);
  require(replay_all(before, dropped), "moves can be played again as they were");
  if (has_scaled_factors(before)) return;
  before_ = to_keep(std::move(before));
  moves_.erase(moves_.begin(), first);
}

bool SharedHistory::move_ahead(const World& world, std::vector<Move> early, std::vector<Move> late) {
  World before = *before_;
  if (!replay_all(before, early) || has_scaled_factors(before)) return false;
  World after = before;
  // A cast must not become final because a friend has since looked away from its cells.
  const std::ptrdiff_t revealing = count_revealing(late);
  if (!replay_all(after, late) || count_revealing(late) > revealing || !are_alike(after, world)) return false;
  // A cast can hide that two other moves depend on their order.
  for (const Move& cast : late) {
    if (late.size() == 1 || !is_open_cast(cast) || cast.past.reveals_something) continue;
    const std::optional<World> as_played = world_without(*cast_for(cast.past.action), moves_, *before_);
    const std::optional<World> as_reordered = world_without(cast, late, before);
    if (as_played.has_value() != as_reordered.has_value() || (as_played && !are_alike(*as_played, *as_reordered)))
      return false;
  }
  before_ = to_keep(std::move(before));
  moves_ = std::move(late);
  return true;
}

void SharedHistory::shorten(World& world) {
  if (!before_) return;
  drop_moves_before_first_cast();
  std::vector<Move> early;
  std::vector<Move> late;
  std::vector<Move*> tried;
  Seats casters = 0;
  Seats dependent = 0;
  for (Move& move : moves_) {
    if (is_open_cast(move)) casters |= only(move.seat);
    const bool is_of_a_caster = move.kind == MoveKind::action && (casters & only(move.seat)) != 0;
    // What a seat does after a dependent move cannot come before that one.
    move.is_dependent |= !is_of_a_caster && (dependent & only(move.seat)) != 0;
    if (move.is_dependent) dependent |= only(move.seat);
    const bool stays = is_of_a_caster || move.is_dependent;
    (stays ? late : early).push_back(move);
    if (!stays) tried.push_back(&move);
  }
  if (!tried.empty() && !move_ahead(world, std::move(early), std::move(late))) {
    for (Move* move : tried) move->is_dependent = true;
  }
  if (std::ssize(moves_) > limits::moves_kept) forget(world);
}

void SharedHistory::forget(World& world) {
  *this = {};
  for (ScaledFactors& scaled : world.indexes.set_aside_scaled) scaled.clear();
}

void SharedHistory::restore(World& world, std::vector<Move> moves) {
  if (moves.empty()) return;
  before_ = snapshot_of(world);
  moves_ = std::move(moves);
  require(replay_all(world, moves_), "saved moves can be played");
}

std::size_t SharedHistory::bytes() const {
  std::size_t bytes = list_bytes(moves_);
  for (const Move& move : moves_) bytes += list_bytes(move.past.reached, move.facts.exhausted);
  return bytes;
}

}  // namespace fray::engine
