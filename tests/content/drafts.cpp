#include "drafts.hpp"

#include <nlohmann/json.hpp>

namespace fray::content {

Files draft(const std::string& fields, Files others) {
  auto pack = nlohmann::json::parse(R"({
    "format": 1, "name": "game",
    "stats": {"strength": 3, "dexterity": 0},
    "resources": {"mana": {}},
    "objects": {"ball": {}},
    "skills": {"mend": {"effects": [{"heal": 1}]}},
    "items": {"potion": {"effects": [{"heal": 1}]}},
    "actors": {"hero": {"hp": 30}, "rat": {"hp": 5}, "ogre": {"hp": 50, "size": 2}},
    "scenarios": {"s": {"map": ["....#", "....~", "....+"], "victory": "none",
                        "spawns": [{"actor": "hero", "team": "blue", "seat": 0, "at": [1, 1]}]}}})");
  pack.merge_patch(nlohmann::json::parse("{" + fields + "}"));
  others["pack.json"] = pack.dump();
  return others;
}

Files draft_scenario(const std::string& fields, Files others) {
  return draft(R"("scenarios": {"s": {)" + fields + "}}", std::move(others));
}

std::shared_ptr<const engine::Pack> rules_of(const Files& files) { return load_pack(files, "game")->rules; }

std::string report_of(const std::function<void()>& load) {
  try {
    load();
    return "valid";
  } catch (const InvalidPack& invalid) {
    return invalid.what();
  }
}

std::string report_of(const Files& files) {
  return report_of([&] { rules_of(files); });
}

void expect_faults(const std::function<std::string(const std::string&)>& report, const std::string& prefix,
                   const Faults& faults) {
  for (const auto& [fields, problem] : faults) {
    EXPECT_THAT(report(fields), AllOf(StartsWith(prefix + problem), Not(HasSubstr("\n")))) << fields.substr(0, 200);
  }
}

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (; times > 0; --times) all += text;
  return all;
}

std::string drawn(const engine::FloorPlan& plan, const engine::TileKinds& tiles) {
  const auto& map = *std::get<0>(plan);
  std::string text;
  engine::Box{{}, map.size()}.each_cell([&](engine::Cell at) {
    if (at.x == 0 && at.y > 0) text += '/';
    text += tiles.glyph_of(map[at]);
  });
  return text;
}

}  // namespace fray::content
