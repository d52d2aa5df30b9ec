#pragma once

#include <vector>

#include "fray/bots/memory.hpp"
#include "fray/engine/battle.hpp"

namespace fray::bots {

// The items that an actor started with, for one whose items are not all in view.
struct HiddenItems {
  engine::EntityId holder{};
  // Those that are nowhere in view, each with the zone that it started in.
  std::vector<engine::Item> missing;
  // For a zone that has grown beyond those.
  std::vector<engine::Item> likely;
};

// All that a seat may know of a battle. What it cannot see is left out, or is as the pack's own scenario starts. A bot
// looks at nothing else.
struct Known {
  engine::Seat seat{};
  // As it was before the casts that can still be cancelled, which `open_casts` then play.
  engine::World world;
  std::vector<engine::Command> open_casts;
  std::vector<HiddenItems> hidden_items;
  // Rivals' actors that the scenario has and that are not on the field.
  std::vector<const engine::Spawn*> benches;
  // Beating those in view may not end the battle.
  bool may_more_come = false;
};

Known known_to(const engine::Battle& battle, engine::Seat seat, const Memory& memory, bool may_cancel);

}  // namespace fray::bots
