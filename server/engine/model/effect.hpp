#pragma once

#include <memory>
#include <utility>

#include "fray/engine/model/formula.hpp"
#include "fray/engine/model/geometry.hpp"
#include "fray/engine/model/input.hpp"
#include "fray/engine/model/ledger.hpp"
#include "fray/engine/model/meter.hpp"
#include "fray/engine/model/occasion.hpp"
#include "fray/engine/model/tile.hpp"
#include "fray/engine/model/variable.hpp"

namespace fray::engine {

struct Ability;
struct ActorKind;
struct DamageType;
struct ObjectKind;
struct Prompt;
struct Resource;
struct Script;
struct StatusKind;
struct Entity;
struct Stat;
struct Table;
struct World;
struct Zone;

struct Target {
  EntityId id = EntityId::none;
  bool critical = false;
};

// One run of a list of effects.
struct Use {
  // Its user is `source.by`, unless that is nobody.
  EntityId user() const { return source.by != EntityId::none ? source.by : stand_in; }

  Source source;
  // Where it comes from, and where it is aimed.
  Cell origin;
  Cell aim;
  std::vector<Target> targets;
  Occasion occasion;
  // Amounts of HP count once for each of the occasion's stacks.
  bool per_stack = false;
  // For a scenario's trigger, the actor that it is about.
  EntityId stand_in = EntityId::none;
};

// One effect reaching one recipient.
struct Impact {
  World& world;
  // An object stands in for its owner if it has none.
  Entity& user;
  // The user, for an effect that acts on a place.
  Entity& target;
  const Use& use;
  Cell aim;
  int part = 0;

  bool critical = false;
};

// The same, as an AI weighs it beforehand.
struct PlannedImpact {
  const World& world;
  Effort& effort;
  const Entity& user;
  const Entity& target;
  Cell aim;
  bool in_combat = false;
  // Null if nothing is known of it.
  const Occasion* occasion = nullptr;

  // Turns a gain for the target into its worth for the user's side.
  std::int64_t for_user(std::int64_t gain) const;
};

// `pool` is like `actor`, but reaches those who share their HP only once. `once` acts once, whomever it is aimed at.
enum class Reach : std::uint8_t { actor, pool, place, once };

class Effect {
 public:
  virtual ~Effect() = default;

  virtual void apply(const Impact& impact) const = 0;
  // Roughly in HP.
  virtual std::int64_t worth(const PlannedImpact& /*plan*/) const { return 0; }
  virtual Reach reach() const { return Reach::actor; }
  virtual bool rolls_dice() const { return false; }
  // Whether its factor follows a stat.
  virtual bool scales() const { return false; }
  virtual bool is_scripted() const { return false; }
  virtual bool may_give_an_item() const { return is_scripted(); }
  // The item or skill that it gives, whose labels an option may borrow.
  virtual const Definition* gift() const { return nullptr; }
  virtual bool reaches_the_reserve() const { return false; }
  virtual bool changes_terrain() const { return false; }
  // Why a script refuses the whole action, asked beforehand and without dice.
  virtual Verdict refusal(const World& /*world*/, Effort& /*effort*/, const Use& /*use*/) const { return {}; }
  virtual bool needs_room() const { return false; }
  // For one that needs room: why it could not happen, going by what its user's team knows. Empty if it could.
  virtual std::string_view obstacle(const PlannedImpact& /*plan*/) const { return {}; }
  // For a bot to line up a gun that cannot be aimed, and to find a shop.
  virtual std::optional<Direction> fixed_direction() const { return {}; }
  virtual const Prompt* prompt() const { return nullptr; }
};

// A variable, and whose it is.
struct VariablePlace {
  Subject holder = Subject::target;
  const VariableKind* kind = nullptr;
};

// An effect's entry in a pack. Whoever implements this reports a bad or missing value, and returns a harmless one: null
// for a definition. Definitions may not be filled in yet, so an effect only keeps pointers to them while it is made.
class EffectFields {
 public:
  virtual ~EffectFields() = default;

  // Asking makes the field a known one.
  virtual bool has(std::string_view field) = 0;
  // Whether it is `true`. Like `has`, it reports nothing.
  virtual bool is_true(std::string_view field) = 0;
  virtual void require_true(std::string_view field) = 0;
  // The same for being this very word.
  virtual bool is_word(std::string_view field, std::string_view word) = 0;
  virtual void fail(std::string_view field, const std::string& message) = 0;
  // For a field that means the item whose rule this is.
  virtual void require_own_item(std::string_view /*field*/) {}
  virtual Formula amount(std::string_view field) = 0;
  // A plain number must be within the bounds.
  virtual Bounded formula(std::string_view field, int least, int most) = 0;
  // A number or a text, for that variable or as an entry of its list.
  virtual Formula value_for(std::string_view field, const VariableKind* variable) = 0;
  virtual std::vector<Scalar> list(std::string_view field) = 0;
  virtual VariablePlace variable(std::string_view field) = 0;
  virtual std::string tag(std::string_view field) = 0;
  // Null for the bag.
  virtual const Zone* zone(std::string_view field) = 0;
  // The table of items or of actors that the field names as `{"table": NAME}`. Null if it names none.
  virtual const Table* table_of_items(std::string_view field) = 0;
  virtual const Table* table_of_actors(std::string_view field) = 0;
  virtual int number(std::string_view field, int least, int most) = 0;
  virtual std::size_t one_of(std::string_view field, std::span<const std::string_view> names) = 0;
  virtual const Ability* skill(std::string_view field) = 0;
  virtual const Ability* item(std::string_view field) = 0;
  virtual const ActorKind* actor(std::string_view field) = 0;
  virtual const DamageType* damage_type(std::string_view field) = 0;
  virtual const ObjectKind* object(std::string_view field) = 0;
  virtual const Prompt* prompt(std::string_view field) = 0;
  virtual const Resource* resource(std::string_view field) = 0;
  virtual const Stat* stat(std::string_view field) = 0;
  // `floor`, `wall`, `water` or one of the pack's own, whose tiles are known by now.
  virtual Tile terrain(std::string_view field) = 0;
  virtual const StatusKind* status(std::string_view field) = 0;
  virtual const Script* script(std::string_view field) = 0;
  virtual Variables variables(std::string_view field) = 0;

  Bounded formula_or(std::string_view field, int least, int most, int otherwise) {
    return has(field) ? formula(field, least, most) : Bounded{Formula(otherwise), least, most};
  }

  int number_or(std::string_view field, int least, int most, int otherwise) {
    return has(field) ? number(field, least, most) : otherwise;
  }
  template <NamedEnum Enum>
  Enum choice(std::string_view field) {
    return static_cast<Enum>(one_of(field, names_of(Enum{})));
  }
};

}  // namespace fray::engine
