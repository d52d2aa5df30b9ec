#pragma once

#include "fray/engine/world/world.hpp"

namespace fray::engine::ai {

// What the AIs have in common: choosing a blow, a skill or an item.

using Foes = std::span<const Entity* const>;

struct RatedAction {
  Action action;
  bool is_free = false;
  // Roughly in HP.
  std::int64_t worth = 0;
};

// The action, aimed at each of the nearest few that it could be meant for. Not all of them are legal.
std::vector<Action> ways_to_aim(const World& world, Effort& effort, const Entity& self, const Ability& ability,
                                Action action);
// For an action that passed `check_aim`.
std::int64_t worth_of_aimed(const World& world, Effort& effort, const Entity& self, const Ability& ability,
                            const Action& action, bool in_combat);

// Whether it has no foe as near as it would like.
bool has_way_to_go(const World& world, const Entity& self, Foes foes);
// Whether it is a skill that could take every turn, and does next to nothing for its caster.
bool would_stall(const World& world, const Ability& skill, std::int64_t worth);

enum class Stance : std::uint8_t { may_walk, stands };

// The best that it can do from where it stands, free actions first. Empty if nothing is worth doing. In a
// simultaneous round it is drawn from those that are worth at least half as much.
std::optional<RatedAction> best_action(const World& world, Effort& effort, const Entity& self, Foes foes,
                                       Roller& roller, Stance stance = Stance::may_walk);

}  // namespace fray::engine::ai
