#include "fray/bots/playout.hpp"

namespace fray::bots {

using namespace engine;

Playout::Playout(const Battle& guess, Seat seat, Line line, Horizon horizon)
    : battle_(guess),
      seat_(seat),
      line_(std::move(line)),
      horizon_(horizon),
      first_tick_(world().tick_of(seat)),
      work_(work_of_a_copy(world())) {}

bool Playout::play_on() {
  if (played_ < line_.size()) {
    play_line();
    return !was_refused_;
  }
  if (battle_.open_turns().empty() || battle_.needs_advance() || work_ >= horizon_.most || has_reached_horizon())
    return false;
  const std::optional<Command> command =
      command_for(battle_.turn_of(seat_) != nullptr ? seat_ : battle_.open_turns().front().seat);
  return command && apply(*command);
}

bool Playout::is_in_first_turn() const {
  return battle_.turn_of(seat_) != nullptr && world().tick_of(seat_) == first_tick_;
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
  work_ += battle_.effort();
  return true;
}

// Other dice may have made the rest of it impossible. The basic bot then takes over.
void Playout::play_line() {
  const bool is_played = apply({seat_, line_[played_]});
  was_refused_ = !is_played && played_ == 0;
  const bool is_open = is_played && is_in_first_turn();
  can_go_on_ = is_open && played_ + 1 == line_.size();
  played_ = is_open ? played_ + 1 : line_.size();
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
  work_ += work_of_an_input(world());
  return battle_.bot_command(seat, work_);
}

}  // namespace fray::bots
