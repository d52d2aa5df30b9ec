#include <nlohmann/json.hpp>

#include "drafts.hpp"
#include "fray/engine/rules/effects/known_effects.hpp"
#include "fray/kit/process.hpp"

namespace fray::content {
namespace {

using nlohmann::json;

std::string schema_path() { return kit::source_path("docs/schemas/pack.schema.json"); }

// Prints "valid", or the likeliest complaint, for each document in a list.
constexpr const char* validator = R"(
import json, sys, jsonschema
schema, documents = (json.load(open(path, encoding="utf-8")) for path in sys.argv[1:])
jsonschema.Draft7Validator.check_schema(schema)
errors = [jsonschema.exceptions.best_match(jsonschema.Draft7Validator(schema).iter_errors(one)) for one in documents]
print(json.dumps([f"{list(error.absolute_path)}: {error.message}" if error else "valid" for error in errors]))
)";

std::vector<std::string> verdicts_on(const std::vector<json>& documents) {
  const kit::TempFolder folder;
  const auto done =
      kit::run({"/usr/bin/python3", "-c", validator, schema_path(), folder.write("all.json", json(documents).dump())});
  if (done.status != 0) throw std::runtime_error(done.err);
  return json::parse(done.out);
}

// Its pack.json, and the files that this includes.
void add_documents(const Files& files, std::vector<json>& documents) {
  const auto parse = [&](const std::string& path) {
    return json::parse(files.at(path), nullptr, true, /*ignore_comments=*/true);
  };
  const json root = parse("pack.json");
  documents.push_back(root);
  for (const json& path : root.value("include", json::array())) documents.push_back(parse(path));
}

TEST(Schema, AcceptsTheShippedPacks) {
  std::vector<json> documents;
  for (const auto& folder : std::filesystem::directory_iterator(kit::source_path("server/packs"))) {
    add_documents(load_pack(folder.path())->files, documents);
  }
  ASSERT_FALSE(documents.empty());
  add_documents(draft(R"("actors": {"hero": {"hp": "30", "speed": 90.0, "flee_below": "30%"}})"), documents);
  EXPECT_THAT(verdicts_on(documents), testing::Each("valid"));
}

// Each JSON block of a page is a file, named by its opening comment.
TEST(Schema, AcceptsTheManualsExamples) {
  const std::string opening = "```jsonc\n";
  std::vector<json> documents;
  for (const auto& file : std::filesystem::directory_iterator(kit::source_path("docs/packs"))) {
    const std::string page = kit::read_whole(file.path());
    for (auto start = page.find(opening); start != std::string::npos; start = page.find(opening, start)) {
      start += opening.size();
      const std::string block = page.substr(start, page.find("```", start) - start);
      const bool is_a_test = block.find("/tests/") < block.find('\n');
      if (!is_a_test) documents.push_back(json::parse(block, nullptr, true, /*ignore_comments=*/true));
    }
  }
  ASSERT_FALSE(documents.empty());
  EXPECT_THAT(verdicts_on(documents), testing::Each("valid"));
}

TEST(Schema, RejectsWhatTheLoaderRejects) {
  const std::vector<std::string> faults = {
      R"("format": null)",
      R"("actor": {})",
      R"("actors": {"hero": {"hp": 0}})",
      R"("actors": {"hero": {"hp": "many"}})",
      R"("actors": {"hero": {"sped": 1}})",
      R"("actors": {"hero": {"color": "red"}})",
      R"("actors": {"a/b": {"hp": 1}})",
      R"("skills": {"mend": {"effects": [{"heal": 1, "drain": 1}]}})",
      R"("skills": {"mend": {"effects": [{"restore": "mana"}]}})",
      R"("skills": {"mend": {"area": {"radius": 1, "line": 1}}})",
      R"("skills": {"mend": {"requires": [{"else": "no"}]}})",
      R"("skills": {"mend": {"effects": [{"draw": 1}]}})",
      R"("statuses": {"x": {"modifiers": [{"add": 1}]}})",
      R"("statuses": {"x": {"modifiers": [{"when": "taking", "add": 1, "multiply": 2}]}})",
      R"("statuses": {"x": {"triggers": [{"when": "sneeze", "effects": []}]}})",
      R"("statuses": {"x": {"restricts": [{"actions": ["fly"]}]}})",
      R"("zones": {"hand": {"shown": "all"}})",
      R"("rows": {"monsters": "a.csv"})",
      R"("items": {"potion": {"cooldown": 1}})",
      R"("scenarios": {"s": {"map": ["..é"]}})",
      R"("scenarios": {"s": {"directions": 6}})",
      R"("terrain": {"forest": {"cost": 2}})",
      R"("terrain": {"forest": {"glyph": "#"}})",
      R"("terrain": {"forest": {"glyph": "T", "blocks": ["flying"]}})",
      R"("skills": {"mend": {"effects": [{"terrain": "door"}]}})",
      R"("skills": {"mend": {"priority": 101}})",
      R"("actors": {"hero": {"movement": 33}})",
      R"("actors": {"hero": {"attack": 1, "attack_range": [1, 2, 3]}})",
      R"("prompts": {"next": {"of": "reserve"}})",
      R"("scenarios": {"s": {"spawns": [{"actor": "hero", "item": "potion", "team": "a"}]}})"};
  std::vector<json> documents;
  for (const std::string& fields : faults) {
    EXPECT_NE(report_of(draft(fields)), "valid") << fields;
    add_documents(draft(fields), documents);
  }
  EXPECT_THAT(verdicts_on(documents), AllOf(testing::SizeIs(faults.size()), testing::Each(testing::Ne("valid"))));
}

// A null counts as absent, but its field must still be a known one.
TEST(Schema, OffersOnlyFieldsThatTheLoaderKnows) {
  const json definitions = json::parse(kit::read_whole(schema_path())).at("definitions");
  const Faults places = {
      {"resource", "/resources/mana"}, {"damage_type", "/damage_types/x"}, {"status", "/statuses/x"},
      {"object", "/objects/ball"},     {"skill", "/skills/mend"},          {"item", "/items/potion"},
      {"actor", "/actors/hero"},       {"scenario", "/scenarios/s"},       {"spawn", "/scenarios/s/spawns/0"},
      {"zone", "/zones/hand"},         {"terrain", "/terrain/forest"},     {"prompt", "/prompts/next"}};
  json pack = json::parse(
      draft(R"("terrain": {"forest": {"glyph": "T"}}, "prompts": {"next": {"of": "reserve", "effects": []}})")
          .at("pack.json"));
  for (const auto& [kind, place] : places) {
    for (const auto& field : definitions.at(kind).at("properties").items())
      pack[json::json_pointer(place)].emplace(field.key(), nullptr);
  }
  EXPECT_EQ(report_of(Files{{"pack.json", pack.dump()}}), "valid");
}

TEST(Schema, AndTheManualListEveryEffect) {
  const json shapes = json::parse(kit::read_whole(schema_path())).at("definitions").at("effect").at("oneOf");
  const std::string manual = kit::read_whole(kit::source_path("docs/packs/reference.md"));
  EXPECT_EQ(shapes.size(), engine::known_effects.size());
  for (const auto& [effect, maker] : engine::known_effects) {
    const std::string name(effect);
    EXPECT_TRUE(std::ranges::any_of(shapes, [&](const json& shape) { return shape.at("required").at(0) == name; }))
        << name;
    EXPECT_NE(manual.find("| `\"" + name + "\": "), std::string::npos) << name;
  }
}

}  // namespace
}  // namespace fray::content
