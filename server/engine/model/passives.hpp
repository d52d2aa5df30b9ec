#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fray/engine/model/clause.hpp"
#include "fray/engine/model/input.hpp"

// The rules that a status, an item in force, an actor, an object or a scenario brings with it.
namespace fray::engine {

// For each stack. A stat is (base + all `flat`) * (100 + all `percent`) / 100 * each `times`.
struct StatChange {
  const Stat* stat = nullptr;
  int flat = 0;
  int percent = 0;
  std::optional<Number> times;
};

// The first four are in the order of `Change`.
enum class Modified : std::uint8_t { damage, drain, heal, revive, hit, critical };

constexpr auto names_of(Modified) { return name_list("damage", "drain", "heal", "revive", "hit", "critical"); }

enum class Party : std::uint8_t { dealing, taking };

constexpr auto names_of(Party) { return name_list("dealing", "taking"); }

// The lowest comes first. Whatever their numbers, redirections come before all others, and absorbing after.
namespace order_of {
constexpr int method(Method method) { return 100 * number_of(method); }
inline constexpr int armor = 350;
inline constexpr int resistance = 360;
}  // namespace order_of

// Changes an amount of HP on its way to a ledger, or the odds of a blow.
struct Modifier {
  Party party = Party::taking;
  Modified of = Modified::damage;
  Method method = Method::add;
  int order = 0;
  // If not empty, only for what has this tag.
  std::string tag;
  std::optional<Formula> condition;
  Formula value;
  // For `redirect`.
  Subject to = Subject::self;
  // What `absorb` uses up. Null for its status's shield.
  const Resource* resource = nullptr;
  // A stat to which factors credit it, in place of what has it.
  const Stat* credited = nullptr;
};

enum class When : std::uint8_t {
  cast,
  hit,
  miss,
  hurt,
  heal,
  healed,
  kill,
  death,
  move,
  enter_cell,
  enter_floor,
  draw,
  appear,
  expire,
  turn_start,
  turn_end,
  // These happen to the whole match.
  round_start,
  round_end,
  match_start,
  match_end,
  wave
};

constexpr auto names_of(When) {
  return name_list("cast", "hit", "miss", "hurt", "heal", "healed", "kill", "death", "move", "enter_cell",
                   "enter_floor", "draw", "appear", "expire", "turn_start", "turn_end", "round_start", "round_end",
                   "match_start", "match_end", "wave");
}

struct Trigger {
  When when = When::turn_start;
  // What its factors call it. With `status`, it is the doing of whoever gave the status, and with `hook`, its
  // target is its owner.
  Cause cause = Cause::trigger;
  // If not empty, only for what has this tag.
  std::string tag;
  std::optional<Formula> condition;
  Effects effects;
  // Its amounts of HP count once for each stack of its status.
  bool per_stack = false;
};

// A set of an enum's values.
template <class Enum>
class SetOf {
 public:
  void add(Enum value) { bits_ |= 1U << number_of(value); }
  bool has(Enum value) const { return ((bits_ >> number_of(value)) & 1) != 0; }

 private:
  std::uint32_t bits_ = 0;
};

// What must hold for an action. With neither a formula nor a script, it never does.
struct Condition {
  bool reads_the_aim() const { return script != nullptr || (formula && formula->reads_the_aim()); }

  std::optional<Formula> formula;
  const Script* script = nullptr;
  Variables arguments;
  // What the player is told.
  std::string refusal;
};

struct Restriction : Condition {
  SetOf<ActionKind> actions;
  // If not empty, only for skills and items with this tag.
  std::string tag;
};

// Those around its holder have the status for as long as they are there.
struct Aura {
  const StatusKind* status = nullptr;
  // Without one, it reaches the whole battle.
  std::optional<int> radius;
  Side affects = Side::allies;
};

struct Passives {
  std::vector<StatChange> stats;
  std::vector<Modifier> modifiers;
  std::vector<Trigger> triggers;
  std::vector<Restriction> restrictions;
  std::optional<Aura> aura;
};

}  // namespace fray::engine
