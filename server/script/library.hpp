#pragma once

#include <map>
#include <string>
#include <vector>

#include "fray/engine/model/pack.hpp"

namespace fray::script {

struct Source {
  // Within the pack's folder, as messages name it.
  std::string path;
  std::string text;
};

struct Fault {
  std::string path;
  std::string message;
};

// Compiles a pack's Lua files, and runs each once, within the budget, to learn what it defines. `boss.lua` returning
// `{enrage = …}` gives the script `boss.enrage`.
engine::Catalog<engine::Script> load_scripts(const std::vector<Source>& sources, const engine::Ruleset& ruleset,
                                             std::int64_t budget, std::vector<Fault>& faults);

}  // namespace fray::script
