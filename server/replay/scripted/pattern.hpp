#pragma once

#include <nlohmann/json_fwd.hpp>

#include "fray/engine/model/pack.hpp"

namespace fray::replay {

struct Mismatch {
  std::string field;
  // `expected 5, found 10`
  std::string text;
};

nlohmann::json json_of(const engine::VariableValue& value);

// The fields that a pattern names, and that no value of that shape has. Such a slip would pass wherever the pattern
// hopes that something is absent.
std::vector<Mismatch> unknown_fields(const nlohmann::json& pattern, const nlohmann::json& shape,
                                     const engine::Pack& pack);

// Where a value does not fit a pattern. An object's pattern names only the fields that matter, a number's may be
// {"min":1,"max":6}, and one for a list of named things may be {"potion":2}. The pack tells a name from a typing slip.
std::vector<Mismatch> mismatches(const nlohmann::json& pattern, const nlohmann::json& value, const engine::Pack& pack);

}  // namespace fray::replay
