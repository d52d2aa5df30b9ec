#pragma once

#include <vector>

#include "fray/engine/turns/preview/preview.hpp"

namespace fray::engine {

// Sums up the tries of one action.
class TallyOfTries {
 public:
  explicit TallyOfTries(const World& before) : before_(before) {}

  // For a world in which the action has just been tried, and whose edits are kept.
  void add(const World& after);
  int tries() const { return tries_; }

  void write_into(Preview& preview) &&;

 private:
  struct CountedBlow : Blow {
    int tries = 0;
  };

  struct CountedActor : Reached {
    int tries = 0;
    bool is_reached = false;
  };

  CountedActor& actor(EntityId id);
  CountedBlow& blow_like(const Blow& blow);
  void add_blows(const World& after);

  const World& before_;
  int tries_ = 0;
  std::vector<CountedBlow> blows_;
  // In id order.
  std::vector<CountedActor> actors_;
};

}  // namespace fray::engine
