#pragma once

#include <vector>

#include <nlohmann/json.hpp>

#include "fray/kit/paths.hpp"
#include "fray/support/text.hpp"

namespace fray::engine {

// The lines of a file in cases/.
inline std::vector<nlohmann::json> read_cases(std::string_view name) {
  const std::string text = kit::read_whole(kit::source_path("tests/engine/cases") / name);
  std::vector<nlohmann::json> cases;
  for (const std::string_view line : split_lines(text)) cases.push_back(nlohmann::json::parse(line));
  return cases;
}

}  // namespace fray::engine
