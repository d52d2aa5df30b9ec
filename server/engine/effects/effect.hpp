#pragma once

#include <memory>
#include <utility>

#include "fray/engine/amount.hpp"
#include "fray/engine/ledger.hpp"

namespace fray::engine {

struct Entity;
struct World;

// One effect of a skill or item, reaching one target.
struct Impact {
  World& world;
  Entity& user;
  Entity& target;
  Source source;
  int part = 0;
};

class Effect {
 public:
  virtual ~Effect() = default;

  virtual void apply(const Impact& impact) const = 0;
  virtual bool rolls_dice() const { return false; }
};

// An effect's entry in a pack. Whoever implements this reports a bad value, and returns a harmless one.
class EffectFields {
 public:
  virtual ~EffectFields() = default;

  virtual Amount amount(std::string_view field) = 0;
};

using EffectMaker = std::unique_ptr<Effect> (*)(EffectFields& fields);

namespace effects {

std::unique_ptr<Effect> damage(EffectFields& fields);
std::unique_ptr<Effect> drain(EffectFields& fields);
std::unique_ptr<Effect> heal(EffectFields& fields);

}  // namespace effects

// By the field that names each in a pack.
inline constexpr auto known_effects = std::to_array<std::pair<std::string_view, EffectMaker>>({
    {"damage", effects::damage},
    {"drain", effects::drain},
    {"heal", effects::heal},
});

}  // namespace fray::engine
