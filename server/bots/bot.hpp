#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "fray/bots/kind.hpp"
#include "fray/bots/memory.hpp"
#include "fray/bots/pack_scripts.hpp"
#include "fray/bots/temper.hpp"

namespace fray::bots {

class Search;

// Plays one seat. Unless it is `basic`, its choices depend only on what the seat has been shown, and under simultaneous
// turns on the match's seed, so that a rival cannot work them out.
class Bot {
 public:
  Bot(Kind kind, engine::Seat seat, std::string_view seed);
  Bot(Bot&&) noexcept;
  Bot& operator=(Bot&&) noexcept;
  ~Bot();

  // After each step, so that it can reckon with what its rivals have spent.
  void watch(const engine::Battle& battle);
  // For a seat that has something to do. It thinks a little, and gives the command once it has chosen. Anything may
  // happen to the battle between the calls.
  std::optional<engine::Command> think(const engine::Battle& battle);
  engine::Command choose(const engine::Battle& battle);

  // What the pack's scripts have said since it was last taken.
  ScriptLog take_log() { return std::exchange(log_, {}); }
  // Of the heap, while it thinks.
  std::size_t bytes() const;

 private:
  // Tells one choice of a seat from its others.
  struct Moment {
    engine::Tick tick = -1;
    engine::EntityId actor{};
    std::size_t actors_left = 0;
    bool is_required = false;
    int free_actions = 0;

    friend bool operator==(const Moment&, const Moment&) = default;
  };

  Moment moment_in(const engine::World& world) const;
  std::optional<engine::Command> allowed(const engine::Battle& battle, engine::Action action) const;
  std::optional<engine::Command> go_on_with_line(const engine::Battle& battle);
  std::optional<engine::Command> begin(const engine::Battle& battle);
  engine::Command finish(const engine::Battle& battle);

  Kind kind_;
  engine::Seat seat_;
  engine::DiceKey key_;
  // The one that it is thinking about, or last chose in.
  Moment moment_;
  std::unique_ptr<Search> search_;
  // The tick of its latest finished search.
  engine::Tick chose_at_ = -1;
  // What is left of the line that it chose, from the action that it last gave.
  std::vector<engine::Action> line_;
  Memory memory_;
  ScriptLog log_;
  Temper temper_;
};

}  // namespace fray::bots
