#pragma once

#include "fray/protocol/events.hpp"

namespace fray::client {

// Events alone keep a state equal to a fresh snapshot. One about an entity or slot that the state lacks is skipped.
void apply_event(protocol::State& state, const protocol::Event& event);

// Null if there is none. Valid until the next `apply_event`.
const protocol::Entity* find_entity(const protocol::State& state, int id);

}  // namespace fray::client
