// Generated from protocol/wire.schema.json by ./dev generate. Do not edit.
// clang-format off
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fray/protocol/action.hpp"

// What stands on the map. docs/state.md describes it.
namespace fray::protocol {

// What the pack says of a thing.
struct Labels {
  std::string title;
  std::string description;
  // As JSON text, or empty.
  std::string meta;

  friend bool operator==(const Labels&, const Labels&) = default;
};

// In cells. Only an object's or a marker's has fractions.
using Point = std::array<double, 2>;

// How to draw a thing.
struct Look : Labels {
  std::string glyph;
  std::string color;
  std::optional<int> sprite;

  friend bool operator==(const Look&, const Look&) = default;
};

// What one modifier did to a factor.
struct Modification {
  // Of the status, item, actor, stat, damage type or scenario that has it.
  std::string name;
  std::optional<std::string> title;
  std::string does;
  // What was left after it, rounded down.
  int amount = 0;

  friend bool operator==(const Modification&, const Modification&) = default;
};

// One change to HP in the open turn.
struct Factor {
  std::string effect;
  std::string source;
  // The source's.
  std::optional<std::string> name;
  std::optional<std::string> title;
  std::optional<int> by;
  std::optional<int> slot;
  // The type of damage.
  std::optional<std::string> type;
  bool critical = false;
  int asked = 0;
  // By shields.
  int absorbed = 0;
  // By invincibility, or by a modifier that stops it.
  bool blocked = false;
  int applied = 0;
  // The HP after it.
  int hp = 0;
  // Those that changed it and that the viewer may know of, in order.
  std::vector<Modification> modifiers;

  friend bool operator==(const Factor&, const Factor&) = default;
};

// A status that an actor has.
struct Status : Look {
  std::string name;
  // How many are left.
  std::optional<int> turns;
  int stacks = 1;
  int shield = 0;
  bool harmful = false;
  bool trait = false;

  friend bool operator==(const Status&, const Status&) = default;
};

// What a skill or an item covers.
struct Area {
  std::string shape;
  int size = 0;

  friend bool operator==(const Area&, const Area&) = default;
};

// A skill that has been cast and has yet to take effect.
struct Windup {
  int slot = 0;
  std::string skill;
  std::optional<std::string> title;
  // The tick on which it does.
  std::int64_t fires = 0;
  // What it is aimed at.
  std::string target;
  std::optional<Cell> at;
  std::optional<std::string> dir;
  int range = 0;
  std::optional<Area> area;

  friend bool operator==(const Windup&, const Windup&) = default;
};

// A stat, a resource, or a part of a price.
struct Quantity : Labels {
  std::string name;
  int value = 0;
  // Of a resource.
  std::optional<int> max;

  friend bool operator==(const Quantity&, const Quantity&) = default;
};

// A variable that the pack declares, and that the viewer may see.
struct Variable : Labels {
  std::string name;
  // A whole number, a text, or a list of those. As JSON text, or empty.
  std::string value;

  friend bool operator==(const Variable&, const Variable&) = default;
};

// A skill in its slot, an item, or a stack of like items.
struct Ability : Look {
  std::string name;
  int cost = 0;
  // What it is aimed at.
  std::string target;
  int range = 0;
  std::optional<Area> area;
  std::vector<Quantity> price;
  int cooldown = 0;
  std::string timing = "at_once";
  int windup = 0;
  bool cancellable = false;
  // Of items.
  int count = 0;
  std::vector<std::string> tags;
  // An item's own.
  std::vector<Variable> variables;
  // An item that cannot be used.
  bool passive = false;
  // In a simultaneous round, the highest goes first.
  int priority = 0;

  friend bool operator==(const Ability&, const Ability&) = default;
};

// A place where an actor keeps items, such as a hand, a pile or a weapon slot.
struct Zone : Labels {
  std::string name;
  int count = 0;
  std::optional<int> capacity;
  // What lies there can be used.
  bool usable = false;
  // What lies there works on its holder.
  bool in_force = false;
  // Its holder can put items in and take them out.
  bool manual = false;
  // The viewer gets only the count.
  bool hidden = false;
  // From the top.
  std::vector<Ability> items;

  friend bool operator==(const Zone&, const Zone&) = default;
};

// One answer to a prompt.
struct Option : Labels {
  std::vector<Quantity> price;
  // The one in reserve whom it stands for.
  int actor = 0;

  friend bool operator==(const Option&, const Option&) = default;
};

// A choice or a shop that waits for an actor.
struct Prompt : Labels {
  std::string name;
  bool shop = false;
  // Its seat can do nothing else until it has answered.
  bool required = false;
  std::vector<Option> options;

  friend bool operator==(const Prompt&, const Prompt&) = default;
};

// An actor, an object or an item on the ground, as one viewer knows it.
struct Entity : Look {
  int id = 0;
  std::string type;
  // Its name in the pack.
  std::string kind;
  std::string team;
  // The seat that plays it.
  std::optional<int> seat;
  // Its top left.
  Point at{};
  // Its width and height.
  Cell size{1, 1};

  // Of objects:
  // It is at `at + velocity × (tick − since)`, in cells with up to three decimals.
  Point velocity{};
  std::int64_t since = 0;

  // Of items:
  int count = 0;

  // Of actors:
  // Its glyph once it is dead.
  std::string corpse;
  // Its sprite once it is dead.
  std::optional<int> corpse_sprite;
  // Where it last moved from.
  Cell previous{};
  // Actors with the same one share their HP and ledger.
  std::optional<int> pool;
  int hp = 0;
  int max_hp = 0;
  bool alive = false;
  // What the open turn has done to its HP, in order.
  std::vector<Factor> ledger;
  int speed = 0;
  std::vector<Status> statuses;
  std::vector<Windup> windups;
  std::vector<Zone> zones;
  // An object or an item has them too.
  std::vector<Variable> variables;

  // Of the team's actors:
  // What a backend calls it.
  std::string ref;
  // By slot.
  std::vector<Ability> skills;
  // For each slot, how many of the actor's turns must close before it can be cast.
  std::vector<int> cooldowns;
  // The slots that were cast in the open turn.
  std::vector<int> active;
  // Its bag.
  std::vector<Ability> items;
  std::vector<Quantity> stats;
  std::vector<Quantity> resources;
  int level = 0;
  int experience = 0;
  // The experience that the next level takes, or 0 at the last.
  int next_level = 0;
  int kills = 0;
  // `choose` answers the first.
  std::vector<Prompt> prompts;
  // It is off the field, and its `at` means nothing.
  bool reserve = false;

  bool is_actor() const;
  // Of an actor or an item.
  Cell cell() const;
  // `tick` may lie between two ticks.
  Point position(double tick) const;

  friend bool operator==(const Entity&, const Entity&) = default;
};

}  // namespace fray::protocol
