#include <fstream>
#include <set>

#include <gmock/gmock.h>

#include "fray/kit/paths.hpp"
#include "recordings.hpp"

namespace fray::replay {
namespace {

namespace fs = std::filesystem;

constexpr const char* remedy = "`./dev record` records the latest version's corpus afresh";

TEST(Corpus, EveryRecordingPlaysAsItWasRecorded) {
  for (int version = 1; version <= engine::latest_rules.version; ++version) {
    for (const fs::path& file : corpus_of(version)) {
      const Report report = verified(kit::read_whole(file));
      EXPECT_EQ(report.result, Report::Result::passed) << file << ": " << report.reason;
    }
  }
}

TEST(Corpus, CoversEveryShippedScenarioAndEveryKindOfEventInputAndFact) {
  std::set<std::string> scenarios;
  std::set<std::string_view> events;
  std::set<std::size_t> inputs;
  int cuts = 0;
  std::size_t exhausted = 0;
  for (const fs::path& file : corpus_of(engine::latest_rules.version)) {
    Cursor cursor(timeline_of(file));
    while (!cursor.at_end()) {
      cursor.advance();
      inputs.insert(cursor.timeline()->input(cursor.step()).index());
      cuts += cursor.battle().facts().cut ? 1 : 0;
      exhausted += cursor.battle().facts().exhausted.size();
      for (const engine::AddressedEvent& addressed : cursor.battle().events()) {
        events.insert(std::visit([](const auto& event) { return event.name; }, addressed.event));
      }
    }
    const engine::World& world = cursor.battle().world();
    if (world.tick > 0) scenarios.insert(world.pack().name + '/' + world.scenario().name);
  }
  for (const fs::directory_entry& folder : fs::directory_iterator(kit::source_path("server/packs"))) {
    if (!folder.is_directory()) continue;
    const auto pack = content::load_pack(folder.path());
    for (const auto& [name, scenario] : pack->rules->scenarios) {
      EXPECT_TRUE(scenarios.contains(pack->rules->name + '/' + name)) << "no recording of " << name << "; " << remedy;
    }
  }
  for (const std::string_view name : event_names()) {
    EXPECT_TRUE(events.contains(name)) << "no " << name << " event; let tests/corpus/gamut cause one, and " << remedy;
  }
  EXPECT_EQ(inputs.size(), std::variant_size_v<engine::Input>);
  EXPECT_GT(cuts, 0);
  EXPECT_GT(exhausted, 0);
}

}  // namespace
}  // namespace fray::replay
