#pragma once

#include <optional>

#include "fray/engine/model/items.hpp"
#include "fray/engine/world/world.hpp"

// Items on their way into, out of and between zones. Each is told to those who see into either end.
namespace fray::engine {

bool has_room_for(const Actor& actor, const Zone* zone, const Item& item);

// Counts them against the turn's limit. False once that is reached, and then they must stay where they are.
inline bool may_move_items(World& world, std::size_t count = 1) {
  if (world.usage.items_moved >= limits::items_moved_per_turn) return false;
  world.usage.items_moved += static_cast<int>(count);
  world.effort() += effort_of::cell * static_cast<Effort>(count);
  return true;
}

// These two tell only the actor's new state. The first is for an item that has room, and gives its serial.
int put_item(World& world, Entity& holder, Item item, const Zone* zone, std::optional<std::size_t> place = {});
Item take_item(World& world, Entity& holder, const Item& item, int count = 1);

struct Destination {
  Entity& holder;
  const Zone* zone = nullptr;
  // From the top. By default, the bottom.
  std::optional<std::size_t> place;
};

// With an event each. More than one at a time can come only from a stack, and go only to a bag.
void create_item(World& world, Item item, const Destination& to);
void destroy_item(World& world, Entity& holder, const Item& item, int count = 1);
int move_item(World& world, Transfer how, Entity& holder, const Item& item, const Destination& to, int count = 1);

// The first tells nobody.
void put_in_random_order(World& world, Entity& holder, const Zone& zone);
void shuffle(World& world, Entity& holder, const Zone& zone);
// False if there is nothing to draw, or no room for it.
bool draw(World& world, Entity& holder, const Zone& from, const Zone* into);

// To be called once items have come into or gone out of those zones, so that one swap is one change of stats.
void apply_item_change(World& world, Entity& holder, const Zone* from, const Zone* into, const Source& source);

}  // namespace fray::engine
