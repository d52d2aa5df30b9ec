#pragma once

#include "fray/engine/space/areas.hpp"

// A cast that reaches into what its team cannot see can no longer be cancelled. These note such a reach from what the
// team knows and not from what is there, or trying to cancel would search the fog for nothing.
namespace fray::engine {

// For all those on that side of the user, wherever they are.
void note_reach(World& world, const Entity& user, Side side);
// For those in an area.
void note_reach(World& world, const Entity& user, Side side, const AimedArea& aimed);
// For an actor that is to be moved to those cells, or to the nearest free ones.
void note_move(World& world, const Box& cells);
void note_search_for_room(World& world, const Box& wanted, EntityId mover = EntityId::none);

// For a rule that goes by something that only those teams may know, such as the top of a pile. This holds without fog
// too.
void note_secret(World& world, Teams known_to);

// Whether the acting seat's team cannot see it.
bool is_hidden_from_acting_seat(const World& world, const Entity& entity);
// For an entity that an effect does reach. The others have noted that already, except under rules that go by this.
void note_touch(World& world, const Entity& target);

}  // namespace fray::engine
