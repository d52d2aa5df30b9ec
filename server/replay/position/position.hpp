#pragma once

#include <optional>
#include <set>

#include <nlohmann/json_fwd.hpp>

#include "fray/content/node.hpp"
#include "fray/engine/battle.hpp"

// A running battle in words that people read and write, for a scripted test to start from. It names content, and leaves
// out what the pack gives by itself. docs/positions.md has its form.
namespace fray::replay {

// Empty if it was reported. If it opens no turn, the battle needs an `Advance`.
std::optional<engine::Battle> read_position(const content::Node& position, engine::Setup setup);

// For a test of the scenario `usual`, and without those entities. What is `in_mid_turn` is lost.
nlohmann::ordered_json describe_position(const engine::World& world, const engine::Scenario& usual,
                                         const std::set<engine::EntityId>& left_out = {});

// Whether the seat has done something in its open turn that a position cannot hold, such as a cast that could be
// cancelled or a sealed choice.
bool in_mid_turn(const engine::World& world, engine::Seat seat);

}  // namespace fray::replay
