#include "fray/bots/playout.hpp"

#include "fray/engine/space/perception.hpp"

namespace fray::bots {

using namespace engine;

namespace {

bool closes_in(const World& world, Effort& effort, const Command& command) {
  if (command.action.kind != ActionKind::move || command.action.actor != EntityId::none) return false;
  const Entity& self = world.get(world.turn_of(command.seat)->actor);
  const auto foes = perceived(world, effort, self, Side::enemies);
  if (foes.empty()) return false;
  const auto distance_from = [&](Cell cell) {
    return world.compass().distance(gap({cell, self.size}, foes.front()->box()));
  };
  const int after = distance_from(self.at + offset(*command.action.direction));
  // A step into a foe is a blow.
  return after > 0 && after < distance_from(self.at);
}

}  // namespace

Playout::Playout(const Battle& guess, Seat seat, Line line, Horizon horizon, Rivals rivals)
    : battle_(guess),
      seat_(seat),
      line_(std::move(line)),
      horizon_(horizon),
      rivals_(rivals),
      first_tick_(world().tick_of(seat)),
      work_(work_of_a_copy(world())) {}

bool Playout::play_on(const Judge& judge) {
  if (!play_one()) return false;
  const Tick tick = world().tick_of(seat_);
  const bool has_played_line = played_ == line_.size() && !has_left_line_;
  if (has_played_line && !next_choice_ && battle_.turn_of(seat_) != nullptr) next_choice_ = tick;
  const Tick since = spans_.empty() ? std::max(first_tick_, horizon_.tick - horizon_.stride) : spans_.back().end;
  if (tick > since && !world().has_fixed_turns()) spans_.push_back({tick, judge.standing(world())});
  return true;
}

Score Playout::standing(const Judge& judge) const {
  if (spans_.empty() || spans_.back().end < horizon_.tick) return judge.standing(world());
  const Tick start = horizon_.tick - horizon_.stride;
  Score sum = 0;
  for (Tick from = start; const Span& span : spans_) {
    const Tick to = std::clamp(span.end, from, horizon_.tick);
    sum += span.standing * (to - from);
    from = to;
  }
  return sum / horizon_.stride;
}

bool Playout::play_one() {
  if (play_intent()) return true;
  if (was_refused_) return false;
  if (battle_.open_turns().empty() || battle_.needs_advance() || work_ >= horizon_.most || has_reached_horizon())
    return false;
  const std::optional<Command> command =
      command_for(battle_.turn_of(seat_) != nullptr ? seat_ : battle_.open_turns().front().seat);
  return command && apply(*command);
}

bool Playout::has_reached_horizon() {
  const bool has_fallen = !has_living_actor(world(), world()[seat_]);
  const OpenTurn* turn = battle_.turn_of(seat_);
  if (has_fallen && turn == nullptr) return world().scenario_tick() >= horizon_.tick + horizon_.stride;
  if (turn == nullptr || turn->is_required || world().tick_of(seat_) < horizon_.tick) return false;
  if (work_ >= horizon_.cheap || horizon_.tick >= horizon_.furthest) return true;
  horizon_.tick += horizon_.stride;
  return has_reached_horizon();
}

bool Playout::apply(const Command& command) {
  work_ += work_of_an_input(world());
  if (battle_.apply(command)) return false;
  work_ += work_of(world(), battle_.effort());
  return true;
}

// Other dice may have made the rest of the line impossible. The basic bot then takes over.
bool Playout::play_intent() {
  if (played_ == line_.size() || has_left_line_ || battle_.turn_of(seat_) == nullptr) return false;
  const Intent& intent = line_[played_];
  const Tick tick = world().tick_of(seat_);
  if (tick < intent.tick) return false;
  has_left_line_ = tick > intent.tick || !apply({seat_, intent.action});
  was_refused_ = has_left_line_ && played_ == 0;
  played_ += has_left_line_ ? 0 : 1;
  return !has_left_line_;
}

// A rival who chooses at the same time may be trying to outguess the seat, so now and then it does anything at all.
std::optional<Command> Playout::command_for(Seat seat) {
  const bool is_secret_rival =
      world().seals_choices() && world().tick == first_tick_ && world().team_of(seat) != world().team_of(seat_);
  if (is_secret_rival && world()[seat].choices.empty()) {
    constexpr int percent_of_surprises = 20;
    std::int64_t draws = std::numeric_limits<std::int64_t>::min();
    Roller roller(world().setup.key, stream::bot(seat), draws);
    if (roller.chance(percent_of_surprises)) {
      std::vector<Legal> legal = battle_.legal(seat);
      work_ += work_of_an_input(world());
      std::erase_if(legal, [](const Legal& one) {
        return !one.cells.empty() || one.action.kind == ActionKind::wait || one.action.kind == ActionKind::end_turn;
      });
      if (!legal.empty()) return Command{seat, legal[roller.below(static_cast<int>(legal.size()))].action};
    }
  }
  Effort effort = 0;
  std::optional<Command> command = battle_.bot_command(seat, effort);
  const bool holds_ground = rivals_ == Rivals::hold_ground && world().team_of(seat) != world().team_of(seat_);
  if (command && holds_ground && closes_in(world(), effort, *command) && !battle_.check(Command{seat, Action::wait()}))
    command->action = Action::wait();
  work_ += work_of_an_input(world()) + work_of(world(), effort);
  return command;
}

}  // namespace fray::bots
