#pragma once

#include "fray/client/ui/detail/session.hpp"
#include "fray/client/ui/hud.hpp"

namespace fray::client::ui::detail {

// Plays the recording that a session watches. The server keeps no clock for a watcher, so this asks for steps in time.
class ReplayControls {
 public:
  explicit ReplayControls(Session& session) : session_(&session) {}

  // Returns whether the key is one of its own.
  bool press(Key key);
  // Only the latest of a drag's many points is asked for.
  void scrub(double fraction);
  void pause() { playing_ = false; }
  // Asks the server for the steps that are due. Returns whether `view` has changed even before they come.
  bool advance(Clock::time_point now);

  bool is_playing() const { return playing_; }
  // As a multiple of the match's own. 0 while paused.
  double pace() const;
  Playback view() const;

 private:
  const protocol::message::Playback& place() const { return *session_->match().playback; }
  void seek(std::int64_t step, std::optional<std::string> team = {});
  void toggle();
  void switch_view();

  Session* session_;
  bool playing_ = true;
  // The pace is two to this power.
  int doublings_ = 0;
  std::optional<std::int64_t> scrubbed_to_;
  // Steps, or ticks in real time, that are due and not yet asked for.
  double owed_ = 0;
  std::optional<Clock::time_point> counted_at_;
  std::optional<std::int64_t> due_tick_;
};

}  // namespace fray::client::ui::detail
