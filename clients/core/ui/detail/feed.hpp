#pragma once

#include <deque>

#include "fray/client/ui/cue.hpp"

namespace fray::client::ui::detail {

// What the client keeps of a match's events beside its state: the log, the cues and the order of casts.
class Feed {
 public:
  struct Cast {
    int actor = 0;
    int slot = 0;

    friend bool operator==(const Cast&, const Cast&) = default;
  };

  void restart();
  // `match` is as it stood before the event.
  void hear(const Match& match, const protocol::Event& event);
  void say(Sentence sentence);
  void show(Cue cue);

  const std::deque<Sentence>& log() const { return log_; }
  // The last harm that came to the player's actor before it died. Empty if this client did not hear of it.
  const std::string& fatal_blow() const { return fatal_blow_; }
  std::vector<Cue> take_cues();
  // From 1, in the order of casting. 0 for a cast from before this client joined.
  std::ptrdiff_t cast_number(Cast cast) const;

 private:
  // Items that go the same way one after another share a line.
  void tell_move(const Match& match, const protocol::event::ItemMoved& moved);

  std::vector<protocol::event::ItemMoved> moves_;
  // The last item that was used, until it has left its zone, which is no news.
  std::optional<std::pair<int, std::string>> used_;
  std::deque<Sentence> log_;
  std::string last_said_;
  int times_said_ = 0;
  std::string fatal_blow_;
  std::vector<Cue> cues_;
  std::vector<Cast> casts_;
};

// Empty for an event that shows nothing.
std::optional<Cue> cue_for(const Match& match, const protocol::Event& event);

}  // namespace fray::client::ui::detail
