#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fray/engine/battle.hpp"

// Asking the pack's scripts. They are shown only guesses, so they cannot cheat either.
namespace fray::bots {

struct ScriptLog {
  void add(ScriptLog other);

  std::vector<std::string> errors;
  std::vector<std::string> printed;
};

// By the scenario's `bot_script`, or else by the actor's own AI script. Empty if neither gives a legal action.
std::optional<engine::Action> action_of_pack(const engine::Battle& guess, engine::Seat seat, ScriptLog& log);

// By the scenario's `judge_script`, which is told the `usual` judgement. Empty if it fails.
std::optional<int> judgement_of_pack(const engine::World& guess, engine::Team team, int usual, ScriptLog& log);

}  // namespace fray::bots
