#pragma once

#include "fray/engine/input.hpp"
#include "fray/protocol/action.hpp"
#include "fray/support/json_writer.hpp"

namespace fray::view {

// Throws protocol::Error for what is no action in any battle.
engine::Action read_action(const protocol::Action& action);
void write_action(JsonWriter& out, const engine::Action& action);

}  // namespace fray::view
