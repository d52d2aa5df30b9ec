#pragma once

#include "fray/client/client.hpp"
#include "panels.hpp"
#include "screen.hpp"

namespace fray::terminal {

// The match that the client follows. It is the client's listener for as long as it lives.
class MatchScreen : public Screen {
 public:
  // `can_return`: the player's token is kept, so quitting does not give up the seat for good.
  MatchScreen(client::Client& client, bool can_return);
  MatchScreen(const MatchScreen&) = delete;
  MatchScreen& operator=(const MatchScreen&) = delete;
  ~MatchScreen() override;

  void draw(Area area) const override;
  Next press(client::Key pressed) override;

 private:
  enum class Mode : std::uint8_t { playing, help, confirming_quit };

  bool is_playing() const;
  void add_to_log(client::Sentence sentence);
  void draw_sidebar(Area area) const;
  void draw_footer(Area area) const;

  client::Client& client_;
  bool can_return_;
  Mode mode_ = Mode::playing;
  Log log_;
};

}  // namespace fray::terminal
