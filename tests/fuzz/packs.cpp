// Packs, and the dice and maps in them. What loads must also play.
#include <filesystem>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "fray/fuzz/playing.hpp"
#include "fray/fuzz/targets.hpp"
#include "fray/kit/paths.hpp"
#include "fray/support/json_writer.hpp"

namespace fray::fuzz {
namespace {

// An input is pack.json, and then each other file after this, its name and a line end.
constexpr std::string_view next_file = "\n@@";

bool loads_and_plays(const content::Files& files, int steps) {
  std::shared_ptr<const content::Pack> pack;
  try {
    pack = content::load_pack(files, "fuzzed");
  } catch (const content::InvalidPack&) {
    return false;
  }
  for (const auto& [name, scenario] : pack->rules->scenarios) {
    const replay::Origin origin{pack, name, "1"};
    const replay::Recorder recorder = played(origin, steps);
    expect(nlohmann::json::accept(recorder.line()), "a step is JSON", recorder.line());
    const std::string saved = recorder.battle().save();
    expect(engine::Battle::restore(origin.setup(), saved).save() == saved, "a restored battle is the same");
  }
  return true;
}

content::Files small_pack(std::string_view attack, std::string_view map) {
  std::string quoted;
  JsonWriter(quoted).value(attack);
  constexpr std::string_view pack = R"({{
    "format": 1, "name": "game", "stats": {{"strength": 3, "luck": -2}},
    "terrain": {{"forest": {{"glyph": "T", "cost": 2, "blocks": ["sight"]}}, "peak": {{"glyph": "^", "blocks": ["walking"]}}}},
    "objects": {{"ball": {{}}}}, "items": {{"potion": {{"effects": [{{"heal": 1}}]}}}},
    "actors": {{"hero": {{"hp": 30, "attack": {}}}, "rat": {{"hp": 50, "ai": "chase"}}, "ogre": {{"hp": 50, "size": 2}}}},
    "scenarios": {{"s": {{"map": {}}}}}}})";
  return {{"pack.json", fmt::format(pack, quoted, map)}};
}

std::string tiled_sample(const std::string& path) {
  return kit::read_whole(kit::source_path("tests/content/tiled/" + path));
}

constexpr std::string_view two_spawns =
    R"(, "spawns": [{"actor": "hero", "team": "a", "seat": 0, "at": "random"}, {"actor": "rat", "team": "b", "at": "random"}])";

}  // namespace

bool run_pack(std::string_view input) {
  content::Files files;
  for (std::string_view name = "pack.json";;) {
    const std::size_t end = input.find(next_file);
    files.emplace(name, input.substr(0, end));
    if (end == std::string_view::npos) return loads_and_plays(files, 12);
    input.remove_prefix(end + next_file.size());
    name = input.substr(0, input.find('\n'));
    input.remove_prefix(std::min(input.size(), name.size() + 1));
  }
}

Samples pack_samples() {
  Samples samples;
  for (const char* folder : {"server/packs/primer", "examples/quest", "tests/corpus/gamut", "tests/simulation/pack",
                             "tests/view/everything", "tests/replay/sides"}) {
    const content::Files files = content::load_pack(kit::source_path(folder))->files;
    std::string& sample = samples.emplace_back(files.at("pack.json"));
    for (const auto& [name, text] : files) {
      if (name != "pack.json") sample += fmt::format("{}{}\n{}", next_file, name, text);
    }
  }
  return samples;
}

bool run_dice(std::string_view input) {
  return loads_and_plays(small_pack(input, fmt::format(R"([".."]{})", two_spawns)), 4);
}

Samples dice_samples() { return {"3", "d4", "2D6 + 1", "d6 + strength - 2", "100d1000000 - luck"}; }

bool run_map(std::string_view input) {
  static const content::Files shared{{"art/tiles.tsj", tiled_sample("art/tiles.tsj")},
                                     {"maps/vault.tsx", tiled_sample("vault/vault.tsx")},
                                     {"maps/templates/guard.tx", tiled_sample("vault/templates/guard.tx")}};
  // A file of Tiled's is read as what it holds, whichever of the two endings it has.
  const bool tiled = input.starts_with('{') || input.starts_with("<?");
  content::Files files =
      small_pack("1", tiled ? R"("maps/a.tmj", "victory": "none")" : fmt::format(R"("maps/a.txt"{})", two_spawns));
  files.emplace(tiled ? "maps/a.tmj" : "maps/a.txt", input);
  files.insert(shared.begin(), shared.end());
  return loads_and_plays(files, 4);
}

Samples map_samples() {
  Samples samples{"#####\n#..+#\n#~..#\n#####\n", "..\n.#", ".T^\nT..", tiled_sample("vault/vault.tmx")};
  for (const auto& file : std::filesystem::directory_iterator(kit::source_path("tests/content/tiled/maps"))) {
    samples.push_back(nlohmann::json::parse(kit::read_whole(file)).dump());
  }
  return samples;
}

}  // namespace fray::fuzz
