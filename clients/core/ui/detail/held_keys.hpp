#pragma once

#include "fray/client/geometry.hpp"
#include "fray/client/keys.hpp"
#include "fray/client/ui/detail/clocks.hpp"

namespace fray::client::ui::detail {

// The keys that are held in real time, as a `hold` action.
class HeldKeys {
 public:
  static bool heeds(Key key);

  // The key counts as down until `earliest_release` at least, so that a tap between two turns is not lost.
  void down(Key key, Clock::time_point earliest_release);
  void up(Key key);
  // For a keyboard that tells no releases. A direction lasts until `release`, unless its key repeats. Only one key can
  // repeat, so a skill lasts until its key comes again.
  void tap(Key key, Clock::time_point release);
  void aim(std::optional<std::string> dir) { aim_ = std::move(dir); }
  void release_all() { keys_.clear(); }

  // The action, if it is not the one last given.
  std::optional<protocol::Action> changed_action(const protocol::State& state, Clock::time_point now);
  // Makes `changed_action` give it again, as the server may have refused or dropped it.
  void send_again() { last_sent_.reset(); }

 private:
  struct Held {
    Key key = 0;
    Clock::time_point earliest_release;
    bool is_up = false;
  };

  Cell heading() const;

  std::vector<Held> keys_;
  std::optional<std::string> aim_;
  std::optional<protocol::Action> last_sent_ = protocol::Action{.kind = "hold"};
};

}  // namespace fray::client::ui::detail
