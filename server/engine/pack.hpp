#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "fray/engine/ai/ai.hpp"
#include "fray/engine/amount.hpp"
#include "fray/engine/effects/effect.hpp"
#include "fray/engine/grid.hpp"
#include "fray/engine/ledger.hpp"
#include "fray/engine/pace.hpp"

// A game's content. It is immutable once loaded and outlives every battle that uses it, so state may point into it.
namespace fray::engine {

struct Definition {
  std::string name;
  // For clients to show. The rules never read these, and no digest covers them.
  std::string title;
  std::string description;
};

struct Look {
  std::string glyph;
  std::string color;
  std::string corpse = "X";
};

// A skill or an item.
struct Ability : Definition {
  int cost = standard_cost;
  bool cancellable = false;
  std::vector<std::unique_ptr<const Effect>> effects;
};

struct ItemStack {
  const Ability* item = nullptr;
  int count = 0;

  friend bool operator==(const ItemStack&, const ItemStack&) = default;
};

struct ActorKind : Definition {
  Look look;
  Hp max_hp = 1;
  int speed = 100;
  Amount attack;
  int move_cost = standard_cost;
  int attack_cost = standard_cost;
  bool counter = false;
  bool advance = false;
  Ai ai = ai::idle;
  std::vector<const Ability*> skills;
  // In name order.
  std::vector<ItemStack> items;
};

struct Spawn {
  const ActorKind* kind = nullptr;
  Team team{};
  Cell at;
  std::optional<Seat> seat;
  Hp hp = 1;
  int energy = 0;
};

enum class Tile : std::uint8_t { floor, wall };
constexpr auto names_of(Tile) { return name_list(".", "#"); }

enum class Victory : std::uint8_t { last_team, none };
constexpr auto names_of(Victory) { return name_list("last_team", "none"); }

// Cheap to copy, so that a match can start from its own changed version.
struct Scenario : Definition {
  std::shared_ptr<const Grid<Tile>> map;
  Victory victory = Victory::last_team;
  std::vector<std::string> teams;
  std::vector<Spawn> spawns;
  int seats = 0;
};

// Ordered by name, so that the order within a pack's file never reaches the rules.
template <class Value>
using Catalog = std::map<std::string, Value, std::less<>>;

template <class Value>
const Value* find_named(const Catalog<Value>& catalog, std::string_view name) {
  const auto found = catalog.find(name);
  return found == catalog.end() ? nullptr : &found->second;
}

struct Pack : Definition {
  DeathRule death = DeathRule::at_once;
  Catalog<Ability> skills;
  Catalog<Ability> items;
  Catalog<ActorKind> actors;
  Catalog<Scenario> scenarios;
};

}  // namespace fray::engine
