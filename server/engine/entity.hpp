#pragma once

#include <variant>
#include <vector>

#include "fray/engine/pack.hpp"

namespace fray::engine {

struct Slot {
  const Ability* skill = nullptr;
  // Cast in the open turn.
  bool active = false;

  friend bool operator==(const Slot&, const Slot&) = default;
};

struct Actor {
  const ActorKind* kind = nullptr;
  Ledger ledger;
  std::vector<Slot> slots;
  // In name order, with no empty stack.
  std::vector<ItemStack> items;

  friend bool operator==(const Actor&, const Actor&) = default;
};

// Whatever is on the scheduler. Each kind of body has its own start, update and finish: see life_cycle.hpp.
struct Entity {
  EntityId id = EntityId::none;
  Team team{};
  std::optional<Seat> seat;
  Cell at;
  Cell previous;
  Size size;
  Pace pace;
  std::int64_t draws = 0;
  std::variant<Actor> body;

  bool is_actor() const { return std::holds_alternative<Actor>(body); }
  Actor& actor() { return std::get<Actor>(body); }
  const Actor& actor() const { return std::get<Actor>(body); }
  bool alive() const { return is_actor() && actor().ledger.alive(); }

  friend bool operator==(const Entity&, const Entity&) = default;
};

inline bool hostile(const Entity& a, const Entity& b) { return a.team != b.team; }

}  // namespace fray::engine
