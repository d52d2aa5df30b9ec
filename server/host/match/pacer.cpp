#include "fray/host/match/pacer.hpp"

#include "fray/host/base/limits.hpp"

namespace fray::host {
namespace {

bool is_under_way(const MatchRecord& record) {
  return record.world().phase == engine::Phase::running && !record.metadata().paused;
}

bool has_player_to_wait_for(const engine::World& world) {
  for (int number = 0; number < std::ssize(world.seats); ++number) {
    const auto seat = static_cast<engine::Seat>(number);
    if (world[seat].controller == engine::Controller::player && has_a_part_to_play(world, seat)) return true;
  }
  return false;
}

bool has_bots(const engine::World& world) {
  return std::ranges::count(world.seats, engine::Controller::bot, &engine::SeatState::controller) > 0;
}

bool real_time_runs(const LiveMatch& live) {
  const engine::World& world = live.record().world();
  if (!world.in_real_time() || !is_under_way(live.record()) || world.awaits_continue) return false;
  return live.audience().has_players() || (!live.audience().empty() && !has_player_to_wait_for(world));
}

// A follower whose budget is used up counts for none, or they could stop the clocks of those who are away.
bool is_attended(const LiveMatch& live) {
  return !live.audience().empty() && live.costs().may_play_by_itself(live.loop().now());
}

// A turn expires whatever its payer may store. `is_abandoned` bounds what that costs.
bool may_play_now(const LiveMatch& live, std::optional<Time> deadline) {
  const Time now = live.loop().now();
  if (deadline && *deadline <= now && !live.record().is_mid_run() && live.costs().may_grow()) return true;
  return live.costs().may_play_by_itself(now);
}

}  // namespace

void Pacer::play_due(LiveMatch& live) {
  follow_audience(live);
  bots_idle_ = false;
  const MatchRecord& record = live.record();
  // A step that was cut off has used up a round by itself.
  const bool is_used_up = record.is_mid_run() && record.has_unsaved_steps();
  if (!is_used_up && may_play_now(live, deadline(live))) play_slice(live);
  if (!record.is_mid_run()) return run_began_.reset();
  if (!run_began_) run_began_ = live.loop().now();
}

void Pacer::play_slice(LiveMatch& live) {
  Slice slice(live.loop());
  while (const std::optional<engine::Input> input = next_input(live, slice)) {
    live.play(*input);
    live.follow_clocks();
    const auto* advance = std::get_if<engine::Advance>(&*input);
    if (advance != nullptr && advance->ticks > 0) effort_of_a_tick_ = live.record().battle().effort() / advance->ticks;
    // Stopping after each advance lets the match's own players in, however far behind it is.
    if (advance != nullptr || live.record().is_mid_run() || !slice.has_room()) return;
  }
}

bool Pacer::keeps_jobs_waiting(const LiveMatch& live) const {
  if (!run_began_ || !continues_long_run(live)) return false;
  const Time now = live.loop().now();
  return now - *run_began_ < limits::longest_wait_for_a_run && live.costs().may_play_by_itself(now);
}

std::optional<Time> Pacer::next_due(const LiveMatch& live) {
  follow_audience(live);
  const std::optional<Time> due = next_input_due(live);
  const Time now = live.loop().now();
  if (!due || *due > now || may_play_now(live, deadline(live))) return due;
  return now + limits::retry_pause;
}

std::optional<Time> Pacer::next_input_due(const LiveMatch& live) const {
  if (live.record().is_mid_run()) {
    if (!continues_long_run(live)) return {};
    return live.loop().now();
  }
  std::optional<Time> due;
  if (const auto stand_in = live.stand_ins().first_due()) due = stand_in->time;
  for (const auto& time : {deadline(live), ticks_.next_tick(), bots_idle_ ? std::nullopt : bots_free_at(live)}) {
    if (time && (!due || *time < *due)) due = time;
  }
  return due;
}

std::optional<engine::Input> Pacer::next_input(LiveMatch& live, Slice& slice) {
  const MatchRecord& record = live.record();
  if (record.is_mid_run()) {
    if (!continues_long_run(live)) return {};
    ++unwatched_steps_of_runs_;
    return engine::Advance{};
  }
  if (!is_under_way(record)) return {};
  const Time now = live.loop().now();
  // Before a turn expires at the same moment, so that the bot plays that turn.
  if (const auto due = live.stand_ins().first_due(); due && due->time <= now) return engine::Control{due->seat, true};
  if (const auto due = deadline(live); due && *due <= now) {
    const engine::Seat seat = live.expire_turn();
    // A match is not abandoned in the midst of a round, where it would cost only some of its players their turn.
    const bool is_mid_round = record.world().has_fixed_turns() && live.turn_clocks().first_deadline();
    if (!is_mid_round || unwatched_expiries_ + 1 < record.metadata().players()) ++unwatched_expiries_;
    if (record.metadata().terms.timer.bot_on_expiry) return engine::Control{seat, true};
    return engine::Timeout{seat};
  }
  if (const int ticks = ticks_.take(now, ticks_at_once(record.world())); ticks > 0) return engine::Advance{ticks};
  if (const auto free_at = bots_free_at(live); !free_at || *free_at > now) return {};
  SeatBots& bots = live.bots();
  std::optional<engine::Command> command = bots.think(record);
  while (bots.is_thinking() && slice.has_room()) command = bots.think(record);
  bots_idle_ = !command && !bots.is_thinking();
  if (!command) return {};
  command->by_bot = true;
  last_bot_command_ = now;
  ++unwatched_bot_commands_;
  return std::move(*command);
}

int Pacer::ticks_at_once(const engine::World& world) const {
  constexpr std::int64_t most = std::int64_t{limits::actor_turns_in_an_advance} * engine::effort_of::actor_turn;
  const std::int64_t each = std::max(effort_of_a_tick_, std::ssize(world.entities) * engine::effort_of::object_turn);
  return static_cast<int>(std::max<std::int64_t>(most / (each + 1), 1));
}

bool Pacer::continues_long_run(const LiveMatch& live) const {
  const MatchRecord& record = live.record();
  if (!record.is_mid_run() || record.metadata().paused) return false;
  // A backend is waiting for the result.
  const int most = record.metadata().terms.by_backend() ? limits::unwatched_steps_of_a_run_for_a_backend
                                                        : limits::unwatched_steps_of_a_run;
  return !live.audience().empty() || unwatched_steps_of_runs_ < most;
}

void Pacer::follow_audience(const LiveMatch& live) {
  if (!live.audience().empty()) unwatched_bot_commands_ = unwatched_steps_of_runs_ = 0;
  if (unwatched_expiries_ > 0 && is_attended(live)) unwatched_expiries_ = 0;
  ticks_.set_rate(real_time_runs(live) ? live.record().world().scenario().tick_rate : 0, live.loop().now());
}

bool Pacer::has_plans(const LiveMatch& live) const {
  return plays_by_itself(live) || deadline(live).value_or(Time::max()) < live.loop().now() + limits::near_deadline;
}

Agenda Pacer::agenda(const LiveMatch& live) const {
  const bool has_timer = live.record().has_turn_timer();
  Agenda agenda = has_timer ? live.agenda(is_abandoned(live)) : live.record().open_turns();
  if (has_timer) agenda.missed_turns = missed_turns(live);
  // A crash while a bot thinks must not stop the match until somebody looks.
  const bool goes_on = has_timer ? plays_by_itself(live) : have_bots_work(live);
  if (!agenda.alarm && goes_on && !live.record().world().in_real_time()) agenda.alarm = live.loaded();
  return agenda;
}

// Everyone has missed a turn with nobody looking.
bool Pacer::is_abandoned(const LiveMatch& live) const {
  return unwatched_expiries_ >= live.record().metadata().players() && !is_attended(live);
}

std::optional<Time> Pacer::deadline(const LiveMatch& live) const {
  const bool is_held = is_abandoned(live);
  if (is_held && live.audience().empty()) return {};
  const std::optional<Time> first = live.turn_clocks().first_deadline();
  if (!first || (live.trusts_clocks() && !is_held)) return first;
  return std::max(*first, live.loop().now() + limits::retry_pause);
}

std::optional<Time> Pacer::bots_free_at(const LiveMatch& live) const {
  const MatchRecord& record = live.record();
  const engine::World& world = record.world();
  if (!has_bots(world) || !is_under_way(record) || record.is_mid_run()) return {};
  const bool watched = !live.audience().empty();
  if (world.in_real_time()) {
    if (!real_time_runs(live)) return {};
  } else if (!watched && record.metadata().terms.by_backend()) {
    // A backend is waiting for the result.
    if (unwatched_bot_commands_ >= limits::unwatched_bot_commands_for_a_backend) return {};
  } else if (!has_player_to_wait_for(world)) {
    // With no player to wait for, they play only for an audience, at a pace that it can follow.
    if (!watched) return {};
    return last_bot_command_ + limits::bots_pause;
  } else if (!watched && unwatched_bot_commands_ >= limits::unwatched_bot_commands) {
    return {};
  }
  return last_bot_command_;
}

}  // namespace fray::host
