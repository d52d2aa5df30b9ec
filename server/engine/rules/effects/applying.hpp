#pragma once

#include "fray/engine/rules/formulas/evaluator.hpp"
#include "fray/engine/world/world.hpp"

namespace fray::engine {

inline Use on_self(const Entity& entity, Cause cause, const Definition* what = nullptr) {
  return {{cause, entity.id, what}, entity.at, entity.at, {{entity.id}}};
}

inline Scope scope_of(const Impact& impact) { return {impact.user, impact.target, impact.use.occasion, impact.aim}; }

inline Scope scope_of(const PlannedImpact& plan) {
  return {plan.user, plan.target, plan.occasion != nullptr ? *plan.occasion : no_occasion, plan.aim};
}

// For the use's user and its first target.
bool holds_for(World& world, const Formula& condition, const Use& use);

// For the floor on which that entity stands, and with its dice. Null if the table has nothing for that floor.
const Ability* draw_item(World& world, const Table& table, Entity& drawer);
const ActorKind* draw_actor(World& world, const Table& table, Entity& drawer);

// Each effect reaches all its recipients, in id order, before the next effect begins.
void apply_effects(World& world, const Effects& effects, const Use& use);

// For each entity that an effect is about to reach.
void note_affected(World& world, const Entity& user, const Entity& target);

// Why those that need room could not happen, if the rest would do nothing for anyone but the user. Empty otherwise. It
// goes by what the user's team knows.
std::string_view obstacle_to(const World& world, Effort& effort, const Effects& effects, const Use& use);

// What one clause would be worth, if its condition holds on average.
std::int64_t worth_of(const Clause& clause, const PlannedImpact& plan);
// What they would be worth to the user's side, counting only those whom it can see.
std::int64_t worth_of(const World& world, Effort& effort, const Effects& effects, const Use& use, bool in_combat);

}  // namespace fray::engine
