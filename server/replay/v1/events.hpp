#pragma once

#include "fray/engine/world/world.hpp"
#include "fray/support/json_writer.hpp"

// Events as recordings of format 1 hold them. A match of rules version 1 is exported byte for byte as it always was, so
// this folder does not follow the wire, and never gains a field.
namespace fray::replay::v1 {

void write_events(JsonWriter& out, const engine::World& world);

}  // namespace fray::replay::v1
