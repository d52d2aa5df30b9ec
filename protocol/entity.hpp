#pragma once

#include <cstdint>

#include "fray/protocol/action.hpp"

namespace fray::protocol {

// An actor, an object or an item on the ground, as one viewer knows it. docs/state.md describes each field.

// In cells. Only an object's has fractions.
using Point = std::array<double, 2>;

struct Labels {
  std::string title;
  std::string description;
  // JSON, or empty.
  std::string meta;

  friend bool operator==(const Labels&, const Labels&) = default;
};

struct Look : Labels {
  std::string glyph;
  std::string color;
  std::optional<int> sprite;

  friend bool operator==(const Look&, const Look&) = default;
};

struct Factor {
  std::string effect;
  std::string source;
  std::optional<std::string> name;
  std::optional<std::string> title;
  std::optional<int> by;
  std::optional<int> slot;
  std::optional<std::string> type;
  bool critical = false;
  int asked = 0;
  int absorbed = 0;
  bool blocked = false;
  int applied = 0;
  int hp = 0;

  friend bool operator==(const Factor&, const Factor&) = default;
};

// A stat, a resource, or a part of a price.
struct Quantity : Labels {
  std::string name;
  int value = 0;
  std::optional<int> max;

  friend bool operator==(const Quantity&, const Quantity&) = default;
};

struct Area {
  std::string shape;
  int size = 0;

  friend bool operator==(const Area&, const Area&) = default;
};

// A skill in its slot, or a stack of items.
struct Ability : Look {
  std::string name;
  int cost = 0;
  std::string target;
  int range = 0;
  std::optional<Area> area;
  std::vector<Quantity> price;
  int cooldown = 0;
  std::string timing = "at_once";
  int windup = 0;
  bool cancellable = false;
  int count = 0;

  friend bool operator==(const Ability&, const Ability&) = default;
};

struct Status : Look {
  std::string name;
  std::optional<int> turns;
  int stacks = 1;
  int shield = 0;
  bool harmful = false;
  bool trait = false;

  friend bool operator==(const Status&, const Status&) = default;
};

struct Windup {
  int slot = 0;
  std::string skill;
  std::optional<std::string> title;
  std::int64_t fires = 0;
  std::string target;
  std::optional<Cell> at;
  std::optional<std::string> dir;
  int range = 0;
  std::optional<Area> area;

  friend bool operator==(const Windup&, const Windup&) = default;
};

struct Option : Labels {
  std::vector<Quantity> price;

  friend bool operator==(const Option&, const Option&) = default;
};

struct Prompt : Labels {
  std::string name;
  bool shop = false;
  std::vector<Option> options;

  friend bool operator==(const Prompt&, const Prompt&) = default;
};

struct Entity : Look {
  int id = 0;
  std::string type;
  std::string kind;
  std::string team;
  std::optional<int> seat;
  Point at{};
  std::array<int, 2> size{1, 1};

  // Objects.
  Point velocity{};
  std::int64_t since = 0;
  // Items.
  int count = 0;

  // Actors.
  std::string corpse;
  Cell previous{};
  std::optional<int> pool;
  int hp = 0;
  int max_hp = 0;
  bool alive = false;
  std::vector<Factor> ledger;
  int speed = 0;
  std::vector<Status> statuses;
  std::vector<Windup> windups;

  // Actors of the viewer's own team.
  std::string ref;
  std::vector<Ability> skills;
  std::vector<int> cooldowns;
  std::vector<int> active;
  std::vector<Ability> items;
  std::vector<Quantity> stats;
  std::vector<Quantity> resources;
  int level = 0;
  int experience = 0;
  int next_level = 0;
  int kills = 0;
  std::vector<Prompt> prompts;

  bool is_actor() const { return type == "actor"; }
  // Of an actor or an item.
  Cell cell() const { return {static_cast<int>(at[0]), static_cast<int>(at[1])}; }
  // `tick` may lie between two ticks.
  Point position(double tick) const {
    const double flown = tick - static_cast<double>(since);
    return {at[0] + (velocity[0] * flown), at[1] + (velocity[1] * flown)};
  }

  friend bool operator==(const Entity&, const Entity&) = default;
};

}  // namespace fray::protocol
