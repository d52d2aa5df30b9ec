#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fray/engine/turns/legal.hpp"
#include "fray/engine/turns/preview/preview.hpp"

namespace fray::engine {

// A battle is a value, and a pure function of its setup, its inputs and their facts.
class Battle {
 public:
  // Throws `NoRoomToStart`.
  explicit Battle(const Setup& setup);
  // One that goes on from there, with nothing to cancel.
  explicit Battle(World world) : world_(std::move(world)) {}

  // The one way to change a battle. A refused input changes nothing. Recovery and replay give the facts that were
  // recorded with the input; live play gives none, and finds its own.
  [[nodiscard]] Verdict apply(const Input& input, std::optional<Facts> recorded = {});

  // `world().seats` says who controls each seat.
  const World& world() const { return world_; }
  const History& history() const { return history_; }

  // Of the latest accepted input: what it caused, what must be recorded with it, and the work that it took.
  std::span<const AddressedEvent> events() const { return world_.step.events; }
  Facts facts() const { return world_.setup.rules().records_facts ? world_.step.meter.facts : Facts(); }
  Effort effort() const { return world_.step.meter.effort; }
  // Of the latest input, accepted or not.
  const std::vector<std::string>& script_errors() const { return world_.step.meter.script_errors; }
  const std::vector<std::string>& printed() const { return world_.step.meter.printed; }

  // The step was cut off at its limit, and an `Advance` goes on from here.
  bool needs_advance() const { return world_.phase == Phase::running && world_.cut_off; }

  // The choices that the battle waits for, at most one for each seat, in seat order.
  std::span<const OpenTurn> open_turns() const { return world_.open_turns; }
  // Null if the seat has no open turn.
  const OpenTurn* turn_of(Seat seat) const { return world_.turn_of(seat); }

  // Exactly the actions that the seat may take now, orders apart.
  std::vector<Legal> legal(Seat seat) const;
  // What `apply` would say to it.
  Verdict check(const Command& command) const;
  // What the command would do, as far as its seat may know, or the refusal that it would get.
  PreviewAnswer preview(const Command& command, Aims aims = Aims::as_given) const;
  // What the basic bot would have this seat do now: an action in its turn or, in real time, a change of what it holds.
  std::optional<Command> bot_command(Seat seat) const;
  std::optional<Command> bot_command(Seat seat, Effort& effort) const;
  // The same, for a seat that a bot controls and that has something to do: the one with the earliest tick.
  std::optional<Command> bot_command() const;

  // Covers the state and the latest step's events.
  std::uint64_t digest() const;
  // An estimate of the heap that it holds, without its pack and scenario. It looks at every entity and event.
  std::size_t bytes() const;

  std::string save() const;
  // Throws on bytes that `save` did not write for this setup.
  static Battle restore(const Setup& setup, std::string_view saved);

 private:
  // Only a command's check can run scripts.
  Verdict check(const auto& input, Meter& /*meter*/) const { return check(input); }
  Verdict check(const Start& start) const;
  Verdict check(const Advance& advance) const;
  Verdict check(const Command& command, Meter& meter) const;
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
  History history_;
};

}  // namespace fray::engine
