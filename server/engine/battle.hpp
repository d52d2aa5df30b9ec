#pragma once

#include "fray/engine/turns/legal.hpp"

namespace fray::engine {

// A battle is a value, and a pure function of its setup and its inputs.
class Battle {
 public:
  explicit Battle(const Setup& setup);

  // The one way to change a battle, in live play, recovery and replay alike. A refused input changes nothing.
  [[nodiscard]] Verdict apply(const Input& input);

  // `world().seats` says who controls each seat, and `world().turn` whose choice the battle waits for.
  const World& world() const { return world_; }
  // What the latest accepted input caused.
  std::span<const Told> events() const { return world_.events; }
  // The step was cut off at its limit, and an `Advance` goes on from here.
  bool needs_advance() const { return world_.status == Status::running && world_.cut_off; }

  // The choices that the battle waits for, at most one for each seat, in seat order.
  std::span<const OpenTurn> open_turns() const {
    return {world_.turn ? &*world_.turn : nullptr, world_.turn ? 1U : 0U};
  }
  // Null if the seat has no open turn.
  const OpenTurn* turn_of(Seat seat) const {
    return world_.turn && world_.turn->seat == seat ? &*world_.turn : nullptr;
  }

  // Exactly the actions that the seat may take now, orders apart.
  std::vector<Legal> legal() const;
  // What a bot would have this seat do now: an action in its turn or, in real time, a change of what it holds.
  std::optional<Command> bot_command(Seat seat) const;
  // The same, for the first seat that a bot controls and that has something to do.
  std::optional<Command> bot_command() const;

  // Covers the state and the latest step's events.
  std::uint64_t digest() const;
  // An estimate of the heap that it holds, without its pack and scenario. It looks at every entity and event.
  std::size_t bytes() const;

  std::string save() const;
  // Throws on bytes that `save` did not write for this setup.
  static Battle restore(const Setup& setup, std::string_view saved);

 private:
  explicit Battle(World world) : world_(std::move(world)) {}

  Verdict check(const Start& start) const;
  Verdict check(const Advance& advance) const;
  Verdict check(const Command& command) const;
  Verdict check(const Enter& enter) const;
  Verdict check(const Control& control) const;
  Verdict check(const Timeout& timeout) const;
  Verdict check(const Resign& resign) const;
  Verdict check(const End& end) const;
  Verdict check(const Boon& boon) const;

  void accept(const Start& start);
  void accept(const Advance& advance);
  void accept(const Command& command);
  void accept(const Enter& enter);
  void accept(const Control& control);
  void accept(const Timeout& timeout);
  void accept(const Resign& resign);
  void accept(const End& end);
  void accept(const Boon& boon);

  World world_;
  SeatTurn turn_;
};

}  // namespace fray::engine
