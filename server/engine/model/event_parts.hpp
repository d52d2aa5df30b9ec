#pragma once

#include <memory>

#include "fray/engine/model/entity.hpp"
#include "fray/engine/model/variable.hpp"

// The values that events are made of, beside plain numbers and names.
namespace fray::engine {

enum class Ending : std::uint8_t {
  last_team,
  all_dead,
  stalemate,
  goal,
  survived,
  turn_limit,
  resigned,
  ended,
  script
};
constexpr auto names_of(Ending) {
  return name_list("last_team", "all_dead", "stalemate", "goal", "survived", "turn_limit", "resigned", "ended",
                   "script");
}

// What became of a queued command.
enum class Fate : std::uint8_t { ran, refused, withdrawn };
constexpr auto names_of(Fate) { return name_list("ran", "refused", "withdrawn"); }

// Why an errand or a march ended.
enum class Halt : std::uint8_t { done, blocked, hurt, enemy, prompt, trap, limit };
constexpr auto names_of(Halt) { return name_list("done", "blocked", "hurt", "enemy", "prompt", "trap", "limit"); }

// The parts of an actor that a `Changed` sends anew.
using Aspects = std::uint32_t;
namespace aspect {
inline constexpr Aspects health = 1 << 0;
inline constexpr Aspects statuses = 1 << 1;
inline constexpr Aspects windups = 1 << 2;
inline constexpr Aspects skills = 1 << 3;
inline constexpr Aspects readiness = 1 << 4;
inline constexpr Aspects items = 1 << 5;
inline constexpr Aspects stats = 1 << 6;
inline constexpr Aspects resources = 1 << 7;
inline constexpr Aspects growth = 1 << 8;
inline constexpr Aspects prompt = 1 << 9;
inline constexpr Aspects speed = 1 << 10;
inline constexpr Aspects reserve = 1 << 12;
// Each of these two is three bits: for a change that everyone may know of, that the team may, and that nobody may.
inline constexpr Aspects zones = 7 << 13;
inline constexpr Aspects variables = 7 << 16;
// Stands for `items`, where only a variable that nobody may see has changed.
inline constexpr Aspects secrets_of_bag = 1 << 19;
inline constexpr Aspects all = ((1 << 11) - 1) | reserve | zones | variables;

constexpr Aspects part_of(Aspects three, Shown shown) {
  const Aspects first = three & ~(three << 1);
  return first << std::min(number_of(shown), 2);
}

inline constexpr Aspects secret = secrets_of_bag | part_of(zones, Shown::nobody) | part_of(variables, Shown::nobody);
// Only ever noted, never sent: it stands for `health` of each of the other members of the actor's pool.
inline constexpr Aspects health_of_pool_mates = 1 << 11;
// What other teams may see.
inline constexpr Aspects outward =
    health | statuses | windups | speed | part_of(zones, Shown::all) | part_of(variables, Shown::all);
}  // namespace aspect

// An entity as it stood at the moment of an event.
using EntityCopy = std::shared_ptr<const Entity>;

// A field that only some of an event's audience get.
template <class Value>
struct Only {
  Value value;
  Teams audience = everyone;
};

// Text for people, which may be reworded without changing a rule.
struct Wording {
  std::string_view text;
};

inline Only<EntityId> id_if_seen(const Entity* entity) {
  return entity == nullptr ? Only<EntityId>{EntityId::none, 0} : Only<EntityId>{entity->id, entity->seen_by};
}

struct OpenTurn {
  Seat seat{};
  // The first of `actors`, which are those that have yet to act.
  EntityId actor = EntityId::none;
  std::vector<EntityId> actors;
  // It is for the answer to that actor's required prompt.
  bool is_required = false;

  friend bool operator==(const OpenTurn&, const OpenTurn&) = default;
};

// Tiles side by side.
struct Strip {
  Cell first;
  std::string tiles;
};

// Adds a cell that comes after all others in reading order.
inline void append(std::vector<Strip>& strips, Cell cell, char glyph) {
  if (strips.empty() || strips.back().first + Cell{static_cast<int>(strips.back().tiles.size()), 0} != cell) {
    strips.push_back({cell});
  }
  strips.back().tiles += glyph;
}

// One field of a script's own event.
struct Datum {
  using Value = std::variant<int, bool, std::string, Only<EntityId>, std::vector<Scalar>>;

  std::string name;
  Value value;
};

// The modifiers of a factor. They only explain it, so no digest covers them.
struct Explanation {
  std::span<const Modification> modifications;
};

enum class Transfer : std::uint8_t { draw, move, put, give, create, destroy };

constexpr auto names_of(Transfer) { return name_list("draw", "move", "put", "give", "create", "destroy"); }

// A definition of which players are told only the title.
struct Titled {
  const Definition* what = nullptr;
};

// A field that is left out while it is zero.
template <class Value>
std::optional<Value> if_any(Value value) {
  return value == Value{} ? std::nullopt : std::optional(value);
}

void list_fields(const Factor& factor, auto& field) {
  field("effect", factor.change);
  field("source", factor.source.cause);
  field("name", factor.source.what);
  field("by", Only<EntityId>{factor.source.by, factor.source_seen_by});
  field("slot", factor.source.slot);
  field("type", factor.type);
  field("critical", if_any(factor.critical));
  field("asked", factor.asked);
  field("absorbed", if_any(factor.absorbed));
  field("blocked", if_any(factor.blocked));
  field("applied", factor.applied);
  field("hp", factor.hp_after);
  field("modifiers", Explanation{factor.modifications});
}

}  // namespace fray::engine
