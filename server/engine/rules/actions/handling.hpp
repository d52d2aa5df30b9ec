#pragma once

#include "fray/engine/world/world.hpp"

namespace fray::engine {

// Items on the ground, and prompts.

// What lies under an actor for it to carry: items of that name or, with none, all of them.
std::vector<EntityId> items_under(const World& world, const Entity& entity, std::string_view name = {});
void pick_up(World& world, Entity& entity, std::string_view name);
void drop(World& world, Entity& entity, const Item& item);
void use_instant_items(World& world, Entity& entity);

Verdict check_choice(const World& world, const Actor& actor, int option);
void choose(World& world, Entity& entity, int option);
void close_shops(World& world, Entity& entity);

}  // namespace fray::engine
