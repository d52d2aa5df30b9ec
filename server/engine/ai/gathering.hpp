#pragma once

#include "fray/engine/world/world.hpp"

// What a bot picks up and buys.
namespace fray::engine::ai {

// The options that it can pay for and, in a shop, has a use for.
std::vector<int> wanted_options(const World& world, Effort& effort, const Entity& self, const OpenPrompt& open);

// Puts an item of its bag into a zone in force that has room for it.
std::optional<Action> equip(const World& world, Effort& effort, const Entity& self);

// Towards one that is near and in plain sight, so that it stays so on the way.
std::optional<Direction> step_to_item(const World& world, Effort& effort, const Entity& self);
std::optional<Direction> step_to_shop(const World& world, Effort& effort, const Entity& self);

}  // namespace fray::engine::ai
