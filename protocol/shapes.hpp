#pragma once

#include <string_view>

#include <nlohmann/json_fwd.hpp>

// The fields that the wire's values can have. An object's shape has every field, a list's has one item, and any other
// is null, as is that of an object whose keys are free. It is not installed.
namespace fray::protocol {

const nlohmann::json& shape_of_state();
const nlohmann::json& shape_of_entity();
nlohmann::json shape_of_preview();
// Null if there is no such event.
nlohmann::json shape_of_event(std::string_view name);

}  // namespace fray::protocol
