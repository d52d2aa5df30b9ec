#pragma once

#include <span>
#include <string>
#include <vector>

#include "fray/engine/takeback.hpp"

namespace fray::engine {

// A battle is a value, and a pure function of its setup and its inputs.
class Battle {
 public:
  explicit Battle(const Setup& setup);

  // The one way to change a battle, in live play, recovery and replay alike. A refused input changes nothing.
  [[nodiscard]] Verdict apply(const Input& input);

  const World& world() const { return world_; }
  // What the latest accepted input caused.
  std::span<const Event> events() const { return world_.events; }
  // The step was cut off at its limit, and only an `Advance` goes on from here.
  bool needs_advance() const { return world_.status == Status::running && !world_.turn; }

  // Exactly the actions that the seat whose turn it is may take.
  std::vector<Action> legal_actions() const;

  // Covers the state and the latest step's events.
  std::uint64_t digest() const;

  std::string save() const;
  // Throws on bytes that `save` did not write for this setup.
  static Battle restore(const Setup& setup, std::string_view saved);

 private:
  explicit Battle(World world) : world_(std::move(world)) {}

  Verdict accept(const Start& start);
  Verdict accept(const Advance& advance);
  Verdict accept(const Command& command);
  Verdict check_turn(const Command& command) const;
  Verdict check_action(const Action& action) const;
  void end_turn(int cost);

  World world_;
  Takeback takeback_;
  int free_actions_ = 0;
};

}  // namespace fray::engine
