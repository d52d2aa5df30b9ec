#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

namespace fray::replay {

// JSON as a person would write it: what fits in a line stands in one. It ends with a line end.
std::string laid_out(const nlohmann::ordered_json& value);

}  // namespace fray::replay
