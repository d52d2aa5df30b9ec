#pragma once

#include "fray/client/client.hpp"
#include "screen.hpp"

namespace fray::terminal {

// Starts a match from a scenario, or enters one by its code.
class MenuScreen : public Screen {
 public:
  explicit MenuScreen(client::Client& client) : client_(client), scenarios_(client.scenarios()) {}

  void draw(Area area) const override;
  Next press(client::Key pressed) override;

 private:
  void edit_code(client::Key pressed);
  Next enter_match(bool watching);
  void draw_scenarios(Area area) const;

  client::Client& client_;
  std::vector<protocol::ScenarioInfo> scenarios_;
  int selected_ = 0;
  // While it holds anything, Enter joins in place of creating.
  std::string code_;
  std::string refusal_;
};

}  // namespace fray::terminal
