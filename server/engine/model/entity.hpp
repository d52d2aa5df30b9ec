#pragma once

#include <variant>

#include "fray/engine/model/pack.hpp"

namespace fray::engine {

struct Slot {
  const Ability* skill = nullptr;
  // Cast in the open turn.
  bool active = false;
  // How many more of the actor's turns must close before it can be cast.
  int cooldown = 0;
  // It goes when no turn of the actor's is open, so that no other slot moves within one.
  bool is_forgotten = false;

  friend bool operator==(const Slot&, const Slot&) = default;
};

struct Aim {
  Cell cell;
  EntityId target = EntityId::none;
  std::optional<Direction> direction;

  friend bool operator==(const Aim&, const Aim&) = default;
};

struct Windup {
  int slot = 0;
  Aim aim;
  Tick fires = 0;

  friend bool operator==(const Windup&, const Windup&) = default;
};

// A status as one actor bears it.
struct StatusInstance {
  const StatusKind* kind = nullptr;
  EntityId by = EntityId::none;
  // It ends when this many more of the bearer's turns have closed.
  std::optional<int> turns;
  int stacks = 1;
  Hp shield = 0;
  bool trait = false;
  // It lasts while the aura of `by`, or another's, reaches its bearer. Otherwise it is like a trait.
  bool is_of_aura = false;

  friend bool operator==(const StatusInstance&, const StatusInstance&) = default;
};

struct OpenPrompt {
  int size() const {
    if (prompt->is_of_reserve) return static_cast<int>(candidates.size());
    return static_cast<int>(offered.empty() ? prompt->options.size() : offered.size());
  }

  const Option& operator[](int place) const {
    if (prompt->is_of_reserve) return prompt->options.front();
    return prompt->options.at(offered.empty() ? place : offered.at(place));
  }

  // The actor in reserve whom an option stands for, if any.
  EntityId candidate(int place) const { return prompt->is_of_reserve ? candidates.at(place) : EntityId::none; }

  const Prompt* prompt = nullptr;
  // Places in its options, if only some are on offer.
  std::vector<int> offered;
  std::vector<EntityId> candidates;

  friend bool operator==(const OpenPrompt&, const OpenPrompt&) = default;
};

struct Actor {
  bool must_answer() const { return !prompts.empty() && prompts.front().prompt->is_required; }
  const ActorKind* kind = nullptr;
  // Those who share a pool each show the pool's ledger. Change it only through health.hpp.
  Ledger ledger;
  // The first member's id.
  EntityId pool = EntityId::none;
  // What this actor adds to its ledger's maximum.
  Hp own_max_hp = 1;
  // Base values that differ from its kind's.
  Tally<Stat> stats;
  Tally<Resource> resources;
  std::vector<Slot> slots;
  std::vector<Windup> windups;
  // See items.hpp.
  std::vector<Item> items;
  // In the order applied, which is the order of their reactions.
  std::vector<StatusInstance> statuses;
  // The first is the one on show. Those that are required come first.
  std::vector<OpenPrompt> prompts;
  int experience = 0;
  int kills = 0;
  bool vital = false;
  // Where its AI last saw an enemy.
  std::optional<Cell> last_seen_enemy;
  Variables variables;
  std::string ref;
  // The kinds of item that it got for using another. An AI that used those too could swap two for ever.
  Tally<Ability> swapped_in;
  int last_serial = 0;
  // It is off the field: it holds no cell, takes no turns, and only its team knows of it.
  bool in_reserve = false;

  friend bool operator==(const Actor&, const Actor&) = default;
};

struct Object {
  const ObjectKind* kind = nullptr;
  EntityId owner = EntityId::none;
  // As of the tick `since`.
  Point position;
  Point velocity;
  Tick since = 0;
  // When its course last changed.
  Tick turned = 0;
  Tick born = 0;
  int pierced = 0;
  int bounced = 0;
  // Those it has hit and not yet left.
  std::vector<EntityId> touching;
  Variables variables;

  friend bool operator==(const Object&, const Object&) = default;
};

struct Pickup {
  const Ability* item = nullptr;
  int count = 0;
  Variables variables;

  friend bool operator==(const Pickup&, const Pickup&) = default;
};

// Whatever is on the scheduler. Each kind of body has its own start and finish: see life_cycle.hpp.
struct Entity {
  EntityId id = EntityId::none;
  Team team = no_team;
  std::optional<Seat> seat;
  Cell at;
  Cell previous;
  Size size;
  Pace pace;
  // Under loose turns, the seat by whose clock its ticks count. With none it sleeps, and they count as if it were tick
  // 0.
  std::optional<Seat> keeper;
  std::int64_t draws = 0;
  // When its `on_start` is to run.
  Tick starts = never;
  // It leaves when the tick's pass is over.
  bool leaving = false;
  Teams seen_by = everyone;
  // Those who also saw it at `previous`.
  Teams followed_by = everyone;
  std::variant<Actor, Object, Pickup> body;

  bool is_actor() const { return std::holds_alternative<Actor>(body); }
  Actor& actor() { return std::get<Actor>(body); }
  const Actor& actor() const { return std::get<Actor>(body); }
  // Only while it is on the field.
  bool alive() const { return is_actor() && actor().ledger.alive() && !actor().in_reserve; }
  bool in_reserve() const { return is_actor() && actor().in_reserve; }
  const Variables& variables() const {
    return std::visit([](const auto& it) -> const Variables& { return it.variables; }, body);
  }
  Box box() const { return {at, size}; }

  friend bool operator==(const Entity&, const Entity&) = default;
};

inline bool hostile(const Entity& a, const Entity& b) { return a.team != b.team; }

inline bool on_side(Side side, const Entity& user, const Entity& other) {
  return side == Side::all || hostile(user, other) == (side == Side::enemies);
}

}  // namespace fray::engine
