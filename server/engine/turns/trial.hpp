#pragma once

#include <memory>

#include "fray/engine/world/world.hpp"

namespace fray::engine {

// Where actions of an open turn are tried without changing the battle. The world is copied once, and after that each
// try costs only what it changed. The original must outlive this, and stay as it is.
class Trial {
 public:
  explicit Trial(const World& original) : original_(original) {}

  // The original's state, with no events, and with its `edits` being kept. It must not be played past the open turn.
  // It counts on from `meter`.
  World& start(const Meter& meter);

 private:
  const World& original_;
  // Most checks need none.
  std::unique_ptr<World> copy_;
};

}  // namespace fray::engine
