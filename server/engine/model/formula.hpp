#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "fray/engine/model/dice.hpp"
#include "fray/engine/model/limits.hpp"
#include "fray/engine/model/number.hpp"

// A pack's formulas, as trees. rules/formulas works them out.
namespace fray::engine {

struct Definition;

enum class Operation : std::uint8_t {
  number,
  text,
  dice,
  read,
  add,
  subtract,
  multiply,
  divide,
  remainder,
  min,
  max,
  floor,
  abs,
  less,
  equal,
  both,
  either,
  negation,
  choice,
  look_up,
  contains
};

// Whom a formula reads. `item` is the one that is used or whose rule it is, and `source` the skill, item, status or
// object that is at work in the hit or the event.
enum class Subject : std::uint8_t { self, target, giver, item, source, match, cell };

constexpr auto names_of(Subject) { return name_list("self", "target", "giver", "item", "source", "match", "cell"); }

enum class Property : std::uint8_t {
  // These name a definition or a tag.
  stat,
  resource,
  variable,
  stacks_of,
  tagged,
  in_zone,
  carried,
  // Of an actor. `full_hp` is the maximum of its ledger, which a pool shares.
  hp,
  full_hp,
  missing_hp,
  level,
  shield,
  choosing,
  alive,
  kind,
  team,
  is_enemy,
  is_self,
  is_giver,
  // Of an actor or a cell.
  x,
  y,
  floor,
  terrain,
  // Of the occasion.
  stacks,
  amount,
  dealt,
  critical,
  type,
  cause,
  distance,
  tick,
  round,
  wave
};

struct Term {
  Operation operation = Operation::number;
  Subject subject = Subject::self;
  Property property = Property::stat;
  // Places of earlier terms.
  std::array<std::uint16_t, 3> operands{};
  Number number;
  Dice dice;
  // A text, or a tag.
  std::string text;
  // The stat, resource, variable, status, zone, item or table.
  const Definition* what = nullptr;
};

// It is cheap to copy, and a plain number takes no memory.
class Formula {
 public:
  Formula() = default;
  explicit Formula(int constant) : constant_(constant) {}
  // The last term is the whole.
  explicit Formula(std::vector<Term> terms);

  bool is_constant() const { return terms_ == nullptr; }
  int constant() const { return constant_; }
  std::span<const Term> terms() const { return terms_ ? *terms_ : std::span<const Term>(); }

  bool rolls_dice() const { return rolls_dice_; }
  bool reads(Property property) const { return ((properties_ >> number_of(property)) & 1) != 0; }
  // Whether its result can depend on where an action is aimed.
  bool reads_the_aim() const { return reads_the_aim_; }

 private:
  std::shared_ptr<const std::vector<Term>> terms_;
  std::uint64_t properties_ = 0;
  int constant_ = 0;
  bool rolls_dice_ = false;
  bool reads_the_aim_ = false;
};

// A formula whose result is brought within bounds, such as a number of stacks.
struct Bounded {
  Formula formula;
  int least = 0;
  int most = limits::hp;
};

}  // namespace fray::engine
