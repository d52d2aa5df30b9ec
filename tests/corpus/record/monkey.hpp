#pragma once

#include <random>

#include "fray/engine/battle.hpp"

namespace fray::corpus {

// Plays every seat: as a bot would, and now and then in any way at all. What it tries may be refused.
class Monkey {
 public:
  Monkey(unsigned seed, int mischief_percent) : dice_(seed), mischief_percent_(mischief_percent) {}

  engine::Input next(const engine::Battle& battle);

 private:
  int below(std::ptrdiff_t bound) { return static_cast<int>(dice_() % bound); }
  const auto& any_of(const auto& choices) { return choices[below(std::ssize(choices))]; }

  engine::Input before_start(const engine::World& world);
  engine::Input any_legal(const engine::Battle& battle);
  engine::Input any_order(const engine::World& world);

  std::mt19937 dice_;
  int mischief_percent_;
};

}  // namespace fray::corpus
