#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include "fray/engine/world.hpp"
#include "fray/support/json_writer.hpp"

// An input as journals and recordings keep it.
namespace fray::replay {

void write_input(JsonWriter& out, const engine::Input& input);

// Throws on what is no input.
engine::Input read_input(const nlohmann::json& given);

// `seat 0 casts mend`. The world only lends names.
std::string describe_input(const engine::Input& input, const engine::World& world);

}  // namespace fray::replay
