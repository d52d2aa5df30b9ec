#include "fray/host/pacer.hpp"

#include "fray/host/slices.hpp"

namespace fray::host {
namespace {

bool is_under_way(const Game& game) { return game.world().phase == engine::Phase::running && !game.roster().paused; }

bool has_living_player(const engine::World& world) {
  return std::ranges::any_of(world.seats, [&](const engine::SeatState& seat) {
    return seat.controller == engine::Controller::player && has_living_actor(world, seat);
  });
}

bool has_bots(const engine::World& world) {
  return std::ranges::count(world.seats, engine::Controller::bot, &engine::SeatState::controller) > 0;
}

bool real_time_runs(const Table& table) {
  const engine::World& world = table.game().world();
  if (!world.in_real_time() || !is_under_way(table.game()) || world.awaits_continue) return false;
  return table.audience().has_players() || (!table.audience().empty() && !has_living_player(world));
}

}  // namespace

void Pacer::play_due(Table& table) {
  follow_audience(table);
  bots_idle_ = false;
  const Game& game = table.game();
  // A step that was cut off has used up a round by itself.
  const bool is_used_up = game.is_mid_run() && game.has_unsaved_steps();
  if (!is_used_up && table.costs().may_play_by_itself(table.loop().now())) play_slice(table);
  if (!game.is_mid_run()) return run_began_.reset();
  if (!run_began_) run_began_ = table.loop().now();
}

void Pacer::play_slice(Table& table) {
  Slice slice(table.loop());
  while (const std::optional<engine::Input> input = next_input(table)) {
    table.play(*input);
    table.follow_turn_clock();
    const auto* advance = std::get_if<engine::Advance>(&*input);
    if (advance != nullptr && advance->ticks > 0)
      effort_of_a_tick_ = table.game().world().step.meter.effort / advance->ticks;
    // Stopping after each advance lets the match's own players in, however far behind it is.
    if (advance != nullptr || table.game().is_mid_run() || !slice.has_room()) return;
  }
}

bool Pacer::keeps_jobs_waiting(const Table& table) const {
  if (!run_began_ || !runs_on(table)) return false;
  const Time now = table.loop().now();
  return now - *run_began_ < limits::longest_wait_for_a_run && table.costs().may_play_by_itself(now);
}

std::optional<Time> Pacer::next_due(const Table& table) {
  follow_audience(table);
  const std::optional<Time> due = next_input_due(table);
  const Time now = table.loop().now();
  if (!due || *due > now || table.costs().may_play_by_itself(now)) return due;
  return now + limits::retry_pause;
}

std::optional<Time> Pacer::next_input_due(const Table& table) const {
  if (table.game().is_mid_run()) return runs_on(table) ? std::optional(table.loop().now()) : std::nullopt;
  std::optional<Time> due;
  for (const auto& time : {deadline(table), ticks_.next_tick(), bots_idle_ ? std::nullopt : bots_free_at(table)}) {
    if (time && (!due || *time < *due)) due = time;
  }
  return due;
}

std::optional<engine::Input> Pacer::next_input(Table& table) {
  const Game& game = table.game();
  if (game.is_mid_run()) {
    if (!runs_on(table)) return {};
    ++unwatched_steps_of_runs_;
    return engine::Advance{};
  }
  if (!is_under_way(game)) return {};
  const Time now = table.loop().now();
  if (const auto due = deadline(table); due && *due <= now) {
    ++unwatched_expiries_;
    const engine::Seat seat = table.expire_turn();
    if (game.roster().terms.timer.bot_on_expiry) return engine::Control{seat, true};
    return engine::Timeout{seat};
  }
  if (const int ticks = ticks_.take(now, ticks_at_once(game.world())); ticks > 0) return engine::Advance{ticks};
  if (const auto free_at = bots_free_at(table); !free_at || *free_at > now) return {};
  std::optional<engine::Command> command = game.battle().bot_command();
  bots_idle_ = !command;
  if (!command) return {};
  command->by_bot = true;
  last_bot_command_ = now;
  ++unwatched_bot_commands_;
  return std::move(*command);
}

int Pacer::ticks_at_once(const engine::World& world) const {
  constexpr std::int64_t most = std::int64_t{limits::actor_turns_in_an_advance} * engine::effort::actor_turn;
  const std::int64_t each = std::max(effort_of_a_tick_, std::ssize(world.entities) * engine::effort::object_turn);
  return static_cast<int>(std::max<std::int64_t>(most / (each + 1), 1));
}

bool Pacer::runs_on(const Table& table) const {
  const Game& game = table.game();
  if (!game.is_mid_run() || game.roster().paused) return false;
  // A backend is waiting for the result.
  const int most = game.roster().terms.by_backend() ? limits::unwatched_bot_commands_for_a_backend
                                                    : limits::unwatched_steps_of_a_run;
  return !table.audience().empty() || unwatched_steps_of_runs_ < most;
}

void Pacer::follow_audience(const Table& table) {
  if (!table.audience().empty()) unwatched_bot_commands_ = unwatched_expiries_ = unwatched_steps_of_runs_ = 0;
  ticks_.set_rate(real_time_runs(table) ? table.game().world().scenario().tick_rate : 0, table.loop().now());
}

std::optional<Time> Pacer::deadline(const Table& table) const {
  // Once everyone has missed a turn with nobody looking, the match is abandoned.
  if (table.audience().empty() && unwatched_expiries_ >= table.game().roster().players()) return {};
  return table.turn_clock().deadline();
}

std::optional<Time> Pacer::bots_free_at(const Table& table) const {
  const engine::World& world = table.game().world();
  if (!has_bots(world) || !is_under_way(table.game()) || table.game().is_mid_run()) return {};
  if (world.in_real_time()) return real_time_runs(table) ? std::optional(last_bot_command_) : std::nullopt;
  const bool watched = !table.audience().empty();
  // A backend is waiting for the result.
  if (!watched && table.game().roster().terms.by_backend()) {
    const bool may_play = unwatched_bot_commands_ < limits::unwatched_bot_commands_for_a_backend;
    return may_play ? std::optional(last_bot_command_) : std::nullopt;
  }
  // With no player to wait for, they play at a pace that can be watched.
  if (!has_living_player(world)) return watched ? std::optional(last_bot_command_ + limits::bots_pause) : std::nullopt;
  if (!watched && unwatched_bot_commands_ >= limits::unwatched_bot_commands) return {};
  return last_bot_command_;
}

}  // namespace fray::host
