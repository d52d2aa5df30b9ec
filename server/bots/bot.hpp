#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "fray/engine/battle.hpp"

namespace fray::bots {

class Search;

// `basic` weighs one action at a time. The others search, each with four times the work of the one before.
enum class Kind : std::uint8_t { basic, quick, search, deep };
constexpr auto names_of(Kind) { return engine::name_list("basic", "quick", "search", "deep"); }

// Plays one seat. Its choices depend only on what the seat has been shown, and under simultaneous turns on the match's
// seed, so that a rival cannot work them out.
class Bot {
 public:
  Bot(Kind kind, engine::Seat seat, std::string_view seed);
  Bot(Bot&&) noexcept;
  Bot& operator=(Bot&&) noexcept;
  ~Bot();

  // For a seat that has something to do. It thinks a little, and gives the command once it has chosen. Others may act
  // between the calls.
  std::optional<engine::Command> think(const engine::Battle& battle);
  engine::Command choose(const engine::Battle& battle);
  // For when something else has played the seat.
  void forget_the_choice();

 private:
  void count_idle_turns(const engine::World& known);
  engine::Command first_allowed(const engine::Battle& battle) const;

  Kind kind_;
  engine::Seat seat_;
  engine::DiceKey key_;
  std::unique_ptr<Search> search_;
  engine::Tick tick_ = -1;
  // Its turns since it last saw the enemies weaker than ever, and how they stood then.
  int idle_turns_ = 0;
  int enemies_ = 0;
  std::int64_t least_hp_ = 0;
};

}  // namespace fray::bots
