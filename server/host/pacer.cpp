#include "fray/host/pacer.hpp"

#include "fray/host/slices.hpp"

namespace fray::host {
namespace {

bool is_under_way(const Game& game) { return game.world().status == engine::Status::running && !game.roster().paused; }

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
  table.follow_turn_clock();
  bots_idle_ = false;
  // A step that was cut off has used up a round by itself.
  if (table.game().is_mid_run() && table.game().has_unsaved_steps()) return;
  Slice slice(table.loop());
  while (const std::optional<engine::Input> input = next_input(table)) {
    table.play(*input);
    table.follow_turn_clock();
    // Stopping after each advance lets the match's own players in, however far behind it is.
    if (std::holds_alternative<engine::Advance>(*input) || table.game().is_mid_run() || !slice.has_room()) return;
  }
}

std::optional<Time> Pacer::next_due(const Table& table) {
  follow_audience(table);
  if (table.game().is_mid_run()) return table.loop().now();
  std::optional<Time> due;
  for (const auto& time : {deadline(table), ticks_.next_tick(), bots_idle_ ? std::nullopt : bots_free_at(table)}) {
    if (time && (!due || *time < *due)) due = time;
  }
  return due;
}

std::optional<engine::Input> Pacer::next_input(Table& table) {
  const Game& game = table.game();
  if (game.is_mid_run()) return engine::Advance{};
  if (!is_under_way(game)) return {};
  const Time now = table.loop().now();
  if (const auto due = deadline(table); due && *due <= now) {
    ++unwatched_expiries_;
    const engine::Seat seat = table.expire_turn();
    if (game.roster().terms.timer.bot_on_expiry) return engine::Control{seat, true};
    return engine::Timeout{seat};
  }
  if (const int ticks = ticks_.take(now); ticks > 0) return engine::Advance{ticks};
  if (const auto free_at = bots_free_at(table); !free_at || *free_at > now) return {};
  std::optional<engine::Command> command = game.battle().bot_command();
  bots_idle_ = !command;
  if (!command) return {};
  command->by_bot = true;
  last_bot_command_ = now;
  ++unwatched_bot_commands_;
  return std::move(*command);
}

void Pacer::follow_audience(const Table& table) {
  if (!table.audience().empty()) unwatched_bot_commands_ = unwatched_expiries_ = 0;
  ticks_.set_rate(real_time_runs(table) ? table.game().world().scenario().tick_rate : 0, table.loop().now());
}

std::optional<Time> Pacer::deadline(const Table& table) const {
  // Once everyone has missed a turn with nobody looking, the match is abandoned.
  if (table.audience().empty() && unwatched_expiries_ >= table.game().roster().players()) return {};
  return table.turn_clock().deadline();
}

std::optional<Time> Pacer::bots_free_at(const Table& table) const {
  const engine::World& world = table.game().world();
  if (!has_bots(world) || !is_under_way(table.game())) return {};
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
