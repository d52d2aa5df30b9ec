#pragma once

#include <memory>
#include <span>
#include <vector>

#include "fray/engine/model/types.hpp"

namespace fray::engine {

struct Definition;

enum class DeathRule : std::uint8_t { at_once, at_turn_end };
constexpr auto names_of(DeathRule) { return name_list("at_once", "at_turn_end"); }

enum class Change : std::uint8_t { damage, drain, heal, revive, max_hp };
constexpr auto names_of(Change) { return name_list("damage", "drain", "heal", "revive", "max_hp"); }

enum class Cause : std::uint8_t {
  attack,
  counter,
  skill,
  item,
  object,
  status,
  reaction,
  choice,
  level,
  hook,
  resignation,
  equipment,
  trigger,
  terrain
};
constexpr auto names_of(Cause) {
  return name_list("attack", "counter", "skill", "item", "object", "status", "reaction", "choice", "level", "hook",
                   "resignation", "equipment", "trigger", "terrain");
}

struct Source {
  Cause cause = Cause::attack;
  EntityId by = EntityId::none;
  // The skill, item, object, status, prompt or terrain; null for the other causes.
  const Definition* what = nullptr;
  std::optional<int> slot;

  friend bool operator==(const Source&, const Source&) = default;
};

// The `part` of a factor that no entry of a list of effects stands for.
inline constexpr int no_part = -1;

// What a modifier does, in the usual order.
enum class Method : std::uint8_t { redirect, replace, add, multiply, stop, absorb };

constexpr auto names_of(Method) { return name_list("redirect", "replace", "add", "multiply", "stop", "absorb"); }

// What kind of thing a rule belongs to.
enum class Owner : std::uint8_t { status, item, actor, object, scenario, damage_type, stat, terrain };

constexpr auto names_of(Owner) {
  return name_list("status", "item", "actor", "object", "scenario", "damage_type", "stat", "terrain");
}

// What one modifier did to a factor.
struct Modification {
  Owner owner = Owner::status;
  // Null for the scenario.
  const Definition* what = nullptr;
  Method method = Method::add;
  Hp left = 0;
  Teams known_to = everyone;

  friend bool operator==(const Modification&, const Modification&) = default;
};

struct Factor {
  Change change = Change::damage;
  // Never negative, except for a change of `max_hp`.
  Hp asked = 0;
  Source source;
  // Which of its source's effects this is.
  int part = 0;
  const Definition* type = nullptr;
  bool critical = false;
  // The part of the damage that shields took.
  Hp absorbed = 0;
  Teams source_seen_by = everyone;
  // The ledger fills in the rest.
  bool blocked = false;
  Hp applied = 0;
  Hp hp_after = 0;

  std::vector<Modification> modifications;

  friend bool operator==(const Factor&, const Factor&) = default;
};

struct Health {
  Hp hp = 1;
  Hp max_hp = 1;

  friend bool operator==(const Health&, const Health&) = default;
};

// An actor's HP: what it had when the turn opened, folded through an ordered list with a clamp after each factor.
class Ledger {
 public:
  Ledger() = default;
  explicit Ledger(Health opening, DeathRule rule = DeathRule::at_once);

  // A copy has the same entries, and shares them with nobody.
  Ledger(const Ledger& other) : own_(other.account()) {}
  Ledger& operator=(const Ledger& other);
  Ledger(Ledger&&) = default;
  Ledger& operator=(Ledger&&) = default;
  ~Ledger() = default;

  Hp hp() const { return account().now.health.hp; }
  Hp max_hp() const { return account().now.health.max_hp; }
  // Under `at_turn_end`, an actor at 0 HP is alive until the ledger is settled.
  bool alive() const { return account().now.alive; }
  Health opening() const { return account().opening; }
  std::span<const Factor> factors() const { return account().factors; }

  bool invincible() const { return account().invincible; }
  // Holds for the factors that arrive from now on, however the list is folded later.
  void set_invincible(bool invincible) { account().invincible = invincible; }

  const Factor& add(Factor factor);

  // These fold the list again. Each returns false, and changes nothing, if that would kill or revive the actor.
  [[nodiscard]] bool remove(const Source& source);
  [[nodiscard]] bool update(const Source& source, int part, Hp asked,
                            const std::vector<Modification>& modifications = {});

  void settle();

  // From now on the other has this one's entries, and a change to either is a change to both.
  void share_with(Ledger& other);
  bool is_shared() const { return shared_ != nullptr; }
  // Unlike an assignment, this reaches all who share it.
  void copy_entries(const Ledger& other) { account() = other.account(); }

  // Its share of them, if the entries are shared.
  std::size_t bytes() const;

  friend bool operator==(const Ledger& a, const Ledger& b) { return a.account() == b.account(); }

 private:
  struct Fold {
    Health health;
    bool alive = true;

    friend bool operator==(const Fold&, const Fold&) = default;
  };

  struct Account {
    Health opening;
    Fold now;
    DeathRule rule = DeathRule::at_once;
    bool invincible = false;
    std::vector<Factor> factors;

    friend bool operator==(const Account&, const Account&) = default;
  };

  [[gnu::always_inline]] const Account& account() const { return shared_ ? *shared_ : own_; }
  Account& account() { return shared_ ? *shared_ : own_; }

  Fold opening_fold() const { return {opening(), opening().hp > 0}; }
  void apply(Factor& factor, Fold& fold) const;
  bool refold(std::vector<Factor> factors);

  std::shared_ptr<Account> shared_;
  Account own_;
};

}  // namespace fray::engine
