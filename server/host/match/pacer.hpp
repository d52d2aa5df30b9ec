#pragma once

#include "fray/host/base/slices.hpp"
#include "fray/host/match/live_match.hpp"
#include "fray/host/match/tick_clock.hpp"

namespace fray::host {

// Plays the inputs that nobody sends: the rest of a long run, the real-time clock, stand-ins, expired turns and bots'
// commands. Each is recorded, so a replay needs no clock. Its `Match` owns it.
class Pacer {
 public:
  Pacer() = default;
  explicit Pacer(const Agenda& stored) : unwatched_expiries_(stored.missed_turns) {}

  // Plays those that are due, for at most one `Slice`.
  void play_due(LiveMatch& live);
  // When to call `play_due` again, if nothing else happens. Ask again whenever the audience changes.
  std::optional<Time> next_due(const LiveMatch& live);
  // Such a match stays in memory though nobody follows it. For a deadline that is far off, its alarm loads it again.
  bool has_plans(const LiveMatch& live) const;
  // What is to be stored with the match as it now stands.
  Agenda agenda(const LiveMatch& live) const;
  int missed_turns(const LiveMatch& live) const { return live.audience().empty() ? unwatched_expiries_ : 0; }
  // A long run of turns has only just begun. Most end soon, and a client expects its `ok` after all that it caused.
  bool keeps_jobs_waiting(const LiveMatch& live) const;

 private:
  void play_slice(LiveMatch& live);
  std::optional<engine::Input> next_input(LiveMatch& live, Slice& slice);
  std::optional<Time> next_input_due(const LiveMatch& live) const;
  int ticks_at_once(const engine::World& world) const;
  void follow_audience(const LiveMatch& live);
  // Whether it is in a long run of turns that may go on.
  bool continues_long_run(const LiveMatch& live) const;
  bool have_bots_work(const LiveMatch& live) const { return !bots_idle_ && bots_free_at(live); }
  bool plays_by_itself(const LiveMatch& live) const { return continues_long_run(live) || have_bots_work(live); }
  bool is_abandoned(const LiveMatch& live) const;
  std::optional<Time> deadline(const LiveMatch& live) const;
  // Empty while bots must stand still.
  std::optional<Time> bots_free_at(const LiveMatch& live) const;

  TickClock ticks_;

  std::int64_t effort_of_a_tick_ = 0;
  // Set while it is in a long run.
  std::optional<Time> run_began_;
  // The bots had nothing more to do, and the battle has not changed since.
  bool bots_idle_ = false;
  Time last_bot_command_;
  // Since anyone last followed the match.
  int unwatched_bot_commands_ = 0;
  int unwatched_expiries_ = 0;
  int unwatched_steps_of_runs_ = 0;
};

}  // namespace fray::host
