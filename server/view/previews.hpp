#pragma once

#include "fray/engine/battle.hpp"
#include "fray/support/json_writer.hpp"

namespace fray::view {

// For the seat that asked for it.
void write_preview(JsonWriter& out, const engine::World& world, engine::Seat seat, const engine::Preview& preview);

}  // namespace fray::view
