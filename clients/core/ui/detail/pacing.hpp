#pragma once

#include "fray/client/ui/detail/clocks.hpp"
#include "fray/client/ui/detail/feed.hpp"
#include "fray/client/ui/hud.hpp"

namespace fray::client::ui::detail {

// The server tells a whole march, phase or round at once. This passes its events to the feed one action at a time,
// and meanwhile keeps a copy of the match that is only as far as they are.
class Pacing {
 public:
  Pacing(Feed& feed, std::chrono::milliseconds beat) : feed_(&feed), beat_(beat) {}

  // `live` is as it stood before the event.
  void hear(const Match& live, const protocol::Event& event, Clock::time_point now);
  // Takes over what is no part of the state, such as the players and clocks.
  void follow(const Match& live);
  // Shows what is due. Returns whether anything to draw has changed.
  bool advance(Clock::time_point now);
  // Tells all the rest at once.
  void skip();
  // Forgets the rest.
  void restart();
  // As a multiple of the usual.
  void set_speed(double speed) { speed_ = speed; }

  // Null unless events wait to be shown.
  const Match* behind() const { return shown_ ? &*shown_ : nullptr; }
  // What is being shown is a round's resolution, or ends in another phase. The player has nothing to do until then.
  bool holds_player() const { return shown_ && (is_resolving_ || phases_waiting_ > 0 || !shown_->is_my_turn()); }
  bool is_resolving() const { return shown_ && is_resolving_; }
  const std::optional<Herald>& herald() const { return herald_; }
  // The last move, blow or remark, for as long as it is dwelt on.
  const std::optional<Cue>& latest() const { return latest_; }

 private:
  void tell(const Match& match, const protocol::Event& event, Clock::time_point now);
  void tell_next(Clock::time_point now);
  Clock::duration time_of(int beats) const;

  Feed* feed_;
  std::chrono::milliseconds beat_;
  double speed_ = 1;
  // There is a copy exactly while events wait.
  std::optional<Match> shown_;
  std::deque<protocol::Event> waiting_;
  int phases_waiting_ = 0;
  bool is_resolving_ = false;
  // Until then, the next action waits.
  Clock::time_point due_;
  std::optional<Herald> herald_;
  Clock::time_point herald_until_;
  std::optional<Cue> latest_;
};

}  // namespace fray::client::ui::detail
