#pragma once

#include "fray/engine/model/input.hpp"
#include "fray/protocol/action.hpp"
#include "fray/support/json_writer.hpp"

namespace fray::view {

// Ids pass through as they are: they are those of the seat's team on both sides.

// Keeps only the fields that its kind has. Throws protocol::Error for what is no action in any battle.
engine::Action read_action(const protocol::Action& action);

void write_action_fields(JsonWriter& out, const engine::Action& action);
// The same for one whose aim is left for the engine to fill in.
engine::Action read_unaimed_action(protocol::Action action);

inline void write_action(JsonWriter& out, const engine::Action& action) {
  out.object([&] { write_action_fields(out, action); });
}

}  // namespace fray::view
