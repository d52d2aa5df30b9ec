#pragma once

#include <nlohmann/json.hpp>

#include "fray/kit/process.hpp"
#include "fray/simulate/plan.hpp"

namespace fray::simulate {

// A giant always beats a dwarf, in two blows; between equals the dice decide.
inline nlohmann::json game(const std::string& fields = "") {
  using nlohmann::json;
  json pack = json::parse(R"({"format": 1, "name": "game",
    "actors": {"giant": {"hp": 40, "attack": "d6 + 9"}, "dwarf": {"hp": 20, "attack": "d4"}},
    "scenarios": {"bout": {"classes": ["giant", "dwarf"], "min_seats": 1, "spawns": [
      {"actor": "giant", "team": "blue", "seat": 0}, {"actor": "dwarf", "team": "red", "seat": 1}]}}})");
  pack.merge_patch(json::parse("{" + fields + "}"));
  return pack;
}

inline Plan plan_of(const nlohmann::json& pack, int matches) {
  return {.pack = content::load_pack(content::Files{{"pack.json", pack.dump()}}, "game"),
          .scenario = "bout",
          .matches = matches,
          .bots = {bots::Kind::basic}};
}

// With basic bots, unless the flags name others.
inline kit::Finished run_on(const nlohmann::json& pack, std::vector<std::string> flags,
                            const std::string& scenario = "bout") {
  const kit::TempFolder folder;
  folder.write("pack.json", pack.dump());
  if (std::ranges::count(flags, "--bots") == 0) flags.insert(flags.end(), {"--bots", "basic"});
  flags.insert(flags.begin(), {"simulate", scenario, "--pack", folder.path()});
  return kit::run_fray(flags);
}

}  // namespace fray::simulate
