#pragma once

#include <nlohmann/json.hpp>

#include "fray/content/node.hpp"
#include "fray/replay/narration.hpp"
#include "fray/replay/recorder.hpp"

namespace fray::replay {

// The match of one scripted test. Whatever is wrong, with the script or with the game, is reported at its node.
class TestRun {
 public:
  // Starts the match, with a class for each of the first seats.
  TestRun(const Origin& origin, std::span<const content::Node> classes);

  // Does what the step says, and then checks what it expects.
  void perform(const content::Node& step);

  std::int64_t steps() const { return recorder_.steps(); }
  // Lines to append to a report.
  std::string latest_events() const;
  const std::vector<std::string>& printed() const { return printed_; }
  std::string finish() && { return std::move(recorder_).finish(); }

 private:
  const engine::World& world() const { return recorder_.battle().world(); }

  engine::Verdict apply(const engine::Input& input);
  engine::Verdict act(const content::Node& step);
  engine::Verdict command(const content::Node& step);
  engine::Verdict pass_ticks(int ticks);
  void let_bots_play(int inputs);
  void translate(const content::Node& action, engine::Seat seat, nlohmann::json& wire) const;
  void check(const content::Node& step) const;
  void check_scripts(const content::Node& step, bool went_as_expected);

  Recorder recorder_;
  Names names_;
  // Of the latest step of the script that did something.
  nlohmann::json events_ = nlohmann::json::array();
  // The first since the step before.
  std::string script_error_;
  std::vector<std::string> printed_;
};

}  // namespace fray::replay
