#pragma once

#include <map>

#include "fray/protocol/entity.hpp"

namespace fray::protocol {

// A match as one viewer knows it. docs/state.md describes each field.

struct Turn {
  int seat = 0;
  // 0 in another team's turn under fog.
  int actor = 0;
  // Empty unless several have yet to act.
  std::vector<int> actors;

  friend bool operator==(const Turn&, const Turn&) = default;
};

struct Floor {
  Cell at{};
  std::array<int, 2> size{};

  friend bool operator==(const Floor&, const Floor&) = default;
};

struct Orders {
  int seat = 0;
  std::vector<Action> queue;
  std::optional<Action> held;
  std::vector<Action> errands;

  friend bool operator==(const Orders&, const Orders&) = default;
};

struct Tileset {
  // SHA-256 of the PNG file, in hexadecimal.
  std::string hash;
  std::array<int, 2> tile{};
  // Sprites, by the characters of `map`.
  std::map<std::string, int> terrain;

  friend bool operator==(const Tileset&, const Tileset&) = default;
};

struct State : Labels {
  std::string scenario;
  std::string pack_meta;
  std::optional<Tileset> tileset;
  int seats = 0;
  std::string victory;
  std::int64_t survive_ticks = 0;
  int tick_rate = 0;
  int waves = 0;
  bool seeded = false;
  std::string team;

  std::string status;
  std::int64_t tick = 0;
  int wave = 0;
  bool awaits_continue = false;
  std::optional<Turn> turn;
  std::optional<std::string> winner;
  std::optional<std::string> reason;
  std::vector<std::string> controls;
  std::vector<Orders> orders;

  std::vector<std::string> map;
  std::vector<Floor> floors;
  bool fog = false;
  std::vector<Run> visible;
  // In id order.
  std::vector<Entity> entities;
  std::vector<int> order;
  std::vector<Action> legal;

  friend bool operator==(const State&, const State&) = default;
};

}  // namespace fray::protocol
