#pragma once

#include "fray/engine/battle.hpp"
#include "fray/engine/turns/preview/threats.hpp"
#include "fray/support/json_writer.hpp"

namespace fray::view {

// For the seat that asked for it.
void write_preview(JsonWriter& out, const engine::World& world, engine::Seat seat, const engine::Preview& preview);

// The fields of the answer to `threats`.
void write_threats(JsonWriter& out, const engine::World& world, engine::Seat seat, const engine::Threats& threats);

}  // namespace fray::view
