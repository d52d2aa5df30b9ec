#include <set>

#include <gmock/gmock.h>

#include "fray/engine/rules/effects/known_effects.hpp"
#include "fray/kit/paths.hpp"
#include "fray/kit/simulated.hpp"
#include "fray/simulate/simulate.hpp"

namespace fray::engine {
namespace {

using testing::SizeIs;

std::shared_ptr<const content::Pack> shipped(std::string_view name) {
  return content::load_pack(kit::source_path("server/packs") / name);
}

std::vector<std::shared_ptr<const content::Pack>> games() {
  return {shipped("arena"),   shipped("barrage"),    shipped("deck"),   shipped("duel"),
          shipped("dungeon"), shipped("expedition"), shipped("tactics")};
}

TEST(ShippedPacks, NeverShareAScenarioName) {
  std::set<std::string> names;
  for (const auto& folder : std::filesystem::directory_iterator(kit::source_path("server/packs"))) {
    const auto pack = content::load_pack(folder.path());
    for (const auto& [name, scenario] : pack->rules->scenarios) EXPECT_TRUE(names.insert(name).second) << name;
  }
  EXPECT_THAT(names, SizeIs(testing::Ge(20)));
}

TEST(ShippedPacks, HaveASpriteForEachSkillTerrainAndCorpse) {
  for (const auto& game : games()) {
    for (const auto& [name, skill] : game->rules->skills) EXPECT_TRUE(skill.look.sprite) << name;
    for (const auto& [name, terrain] : game->rules->terrain) EXPECT_TRUE(terrain.look.sprite) << name;
    for (const auto& [name, actor] : game->rules->actors) {
      EXPECT_EQ(actor.look.corpse_sprite.has_value(), actor.leaves_corpse) << name;
    }
  }
}

TEST(ShippedPacks, ExplainAllThatAPlayerMeets) {
  const auto expect_labels = [](const auto& catalog) {
    for (const auto& [name, definition] : catalog)
      EXPECT_FALSE(definition.title.empty() || definition.description.empty()) << name;
  };
  for (const auto& game : games()) {
    expect_labels(game->rules->actors);
    expect_labels(game->rules->skills);
    expect_labels(game->rules->items);
    expect_labels(game->rules->statuses);
    expect_labels(game->rules->terrain);
    expect_labels(game->rules->scenarios);
  }
}

// The lobby offers to watch bots play any scenario.
TEST(ShippedPacks, ShowSpectatorsNothingThatFogHides) {
  for (const auto& game : games()) {
    for (const auto& [name, scenario] : game->rules->scenarios)
      EXPECT_EQ(scenario.spectators, Spectators::fair) << name;
  }
}

TEST(ShippedPacks, HaveAnExampleOfEveryFeature) {
  std::string text;
  std::set<Targeting> targets;
  std::set<Timing> timings;
  std::set<Stacking> stackings;
  std::set<Victory> victories;
  for (const auto& game : games()) {
    for (const auto& [path, file] : game->files) text += file;
    for (const auto& [name, skill] : game->rules->skills) {
      targets.insert(skill.target);
      timings.insert(skill.timing);
    }
    for (const auto& [name, status] : game->rules->statuses) stackings.insert(status.stacking);
    for (const auto& [name, scenario] : game->rules->scenarios) victories.insert(scenario.victory);
  }
  EXPECT_THAT(targets, SizeIs(names_of(Targeting{}).size()));
  EXPECT_THAT(timings, SizeIs(names_of(Timing{}).size()));
  EXPECT_THAT(stackings, SizeIs(names_of(Stacking{}).size()));
  EXPECT_THAT(victories, SizeIs(names_of(Victory{}).size()));
  std::vector<std::string_view> fields = {"stun",     "invincible", "shield",    "each_turn", "on_expire", "on_hit",
                                          "on_hurt",  "on_death",   "classes",   "late_join", "waves",     "continues",
                                          "generate", "tilesets",   "shop",      "loot",      "formulas",  "modifiers",
                                          "triggers", "aura",       "restricts", "requires",  "zones",     "rows",
                                          "tables",   "directions", "priority",  "required"};
  for (const std::string_view shape : names_of(Shape{})) fields.push_back(shape);
  for (const auto& [effect, maker] : known_effects) fields.push_back(effect);
  for (const std::string_view field : fields)
    EXPECT_NE(text.find('"' + std::string(field) + "\":"), std::string::npos) << field;
}

class Bots : public testing::TestWithParam<std::tuple<const char*, const char*, int>> {};

TEST_P(Bots, PlayToTheEnd) {
  const auto [pack, scenario, matches] = GetParam();
  const simulate::Summary summary =
      kit::play_all({.pack = shipped(pack), .scenario = scenario, .matches = matches, .bots = {bots::Kind::basic}}, 1);
  EXPECT_EQ(summary.matches, matches);
  EXPECT_FALSE(summary.endings.contains("max_turns") || summary.endings.contains("stalemate"));
}

INSTANTIATE_TEST_SUITE_P(ShippedPacks, Bots,
                         testing::Values(std::tuple("arena", "skirmish", 8), std::tuple("arena", "doubles", 3),
                                         std::tuple("arena", "yard", 1), std::tuple("barrage", "sortie", 1),
                                         std::tuple("deck", "climb", 4), std::tuple("dungeon", "descent", 1),
                                         std::tuple("dungeon", "delve", 1), std::tuple("dungeon", "escape", 1),
                                         std::tuple("expedition", "trek", 2), std::tuple("expedition", "summit", 2),
                                         std::tuple("duel", "bout", 8), std::tuple("duel", "muster", 8),
                                         std::tuple("tactics", "siege", 2), std::tuple("tactics", "allies", 1),
                                         std::tuple("tactics", "rivals", 2)),
                         [](const auto& one) { return std::get<1>(one.param); });

}  // namespace
}  // namespace fray::engine
