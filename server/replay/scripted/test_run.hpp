#pragma once

#include <nlohmann/json.hpp>

#include "fray/content/node.hpp"
#include "fray/engine/battle.hpp"
#include "fray/replay/narration.hpp"

namespace fray::replay {

// The match of one scripted test. Whatever is wrong, with the script or with the game, is reported at its node.
class TestRun {
 public:
  // Starts a battle that is waiting, with a class for each of the first seats.
  explicit TestRun(engine::Battle battle, std::span<const content::Node> classes = {});

  // Does what the step says, and then checks what it expects.
  void perform(const content::Node& step);

  const engine::World& world() const { return battle_.world(); }
  const Names& names() const { return names_; }
  // Those that were accepted.
  const std::vector<engine::Input>& inputs() const { return inputs_; }
  // Of the latest step of the script that did something.
  const nlohmann::json& events() const { return events_; }
  // Lines to append to a report.
  std::string latest_events() const;
  const std::vector<std::string>& printed() const { return printed_; }

 private:
  engine::Verdict apply(const engine::Input& input);
  engine::Verdict act(const content::Node& step);
  engine::Verdict command(const content::Node& step);
  engine::Verdict pass_ticks(int ticks);
  void let_bots_play(int inputs);
  void check(const content::Node& step) const;
  void check_scripts(const content::Node& step, bool went_as_expected);

  engine::Battle battle_;
  std::vector<engine::Input> inputs_;
  Names names_;
  nlohmann::json events_ = nlohmann::json::array();
  // The first since the step before.
  std::string script_error_;
  std::vector<std::string> printed_;
};

}  // namespace fray::replay
