#pragma once

#include "fray/engine/battle.hpp"
#include "fray/view/field_writer.hpp"

namespace fray::view {

// What lies ahead for a viewer. Snapshots and updates write these alike.

bool has_turn(const engine::World& world, const Viewer& viewer);
// The viewer's own open turn or, if it has none, the one that it waits for, with only what it may know of that. Empty
// if no turn is open.
std::optional<engine::OpenTurn> turn_shown(const engine::World& world, const Viewer& viewer);
// The same as it was before the latest step, where several turns can be open.
std::optional<engine::OpenTurn> turn_shown_before(const engine::World& world, const Viewer& viewer);
// The fields `turns` and `fights`.
void write_open_turns(FieldWriter& field);
// Whether the latest step changed those, where several turns can be open.
bool have_open_turns_changed(const engine::World& world, const Viewer& viewer);
// Whether actors take turns in an order that is worth showing.
inline bool has_turn_order(const engine::World& world) {
  return !world.in_real_time() && !world.has_fixed_turns() && world.phase != engine::Phase::finished;
}
// The viewer's own; a spectator has none.
void write_legal(JsonWriter& out, const engine::Battle& battle, const Viewer& viewer);
// The next few actors to have a turn, among those that the viewer sees and shares a clock with.
std::vector<engine::EntityId> turn_order(const engine::World& world, const Viewer& viewer);
// The fields of one seat's queue, hold, errands and sealed choices.
void write_orders(FieldWriter& field, engine::Seat seat);

}  // namespace fray::view
