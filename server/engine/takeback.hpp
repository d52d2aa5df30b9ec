#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "fray/engine/input.hpp"
#include "fray/engine/world.hpp"

namespace fray::engine {

// What the open turn needs in order to cancel a skill: the world before its first cancellable cast, and the free
// actions since. A cancel plays those again without the skill, so the result is "never cast" whatever the skill's
// effects are.
class Takeback {
 public:
  // Performs a free action that passed `check`, and remembers it if it may have to be played again.
  void perform(World& world, const Action& action);

  Verdict check_cancel(const World& world, const Action& cancel) const;
  Verdict cancel(World& world, const Action& cancel);

  // Null while there is nothing to cancel.
  const World* before() const { return before_.get(); }
  std::vector<Action> actions() const;

 private:
  struct Deed {
    Action action;
    bool cancellable = false;
    // What it did to the world, apart from what a new fold may change.
    std::uint64_t trace = 0;
  };
  struct Replay;

  std::variant<Replay, Refusal> replay_without(const World& world, const Action& cancel) const;

  std::shared_ptr<const World> before_;
  std::vector<Deed> deeds_;
};

}  // namespace fray::engine
