#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "fray/protocol/action.hpp"

// A match as one viewer knows it. docs/protocol.md describes each field.
namespace fray::protocol {

using Cell = std::array<int, 2>;

struct Factor {
  std::string effect;
  std::string source;
  std::optional<std::string> name;
  std::optional<int> by;
  std::optional<int> slot;
  int asked = 0;
  int applied = 0;
  int hp = 0;

  friend bool operator==(const Factor&, const Factor&) = default;
};

// A skill in its slot, or a stack of items.
struct Ability {
  std::string name;
  std::string title;
  std::string description;
  int cost = 0;
  bool cancellable = false;
  bool active = false;
  int count = 0;

  friend bool operator==(const Ability&, const Ability&) = default;
};

struct Entity {
  int id = 0;
  std::string kind;
  std::string title;
  std::string glyph;
  std::string color;
  std::string corpse;
  std::string team;
  std::optional<int> seat;
  Cell at{};
  Cell previous{};
  std::array<int, 2> size{1, 1};
  int speed = 0;
  int hp = 0;
  int max_hp = 0;
  bool alive = false;
  std::vector<Factor> ledger;
  std::vector<Ability> skills;
  std::vector<Ability> items;

  friend bool operator==(const Entity&, const Entity&) = default;
};

struct Turn {
  int seat = 0;
  int actor = 0;

  friend bool operator==(const Turn&, const Turn&) = default;
};

struct State {
  std::string scenario;
  std::string title;
  bool seeded = false;
  int seats = 0;
  std::string status;
  std::int64_t tick = 0;
  std::optional<Turn> turn;
  std::optional<std::string> winner;
  std::optional<std::string> reason;
  std::vector<std::string> map;
  // In id order.
  std::vector<Entity> entities;
  std::vector<Action> legal;

  friend bool operator==(const State&, const State&) = default;
};

}  // namespace fray::protocol
