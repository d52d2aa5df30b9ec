#include <fstream>
#include <set>

#include <gmock/gmock.h>

#include "fray/kit/paths.hpp"
#include "fray/replay/timeline.hpp"
#include "fray/replay/verify.hpp"

namespace fray::replay {
namespace {

namespace fs = std::filesystem;

constexpr const char* remedy = "`./dev record` records tests/replays afresh";

std::vector<fs::path> corpus() {
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(kit::source_path("tests/replays"))) {
    if (entry.path().extension() == ".fray") files.push_back(entry.path());
  }
  EXPECT_FALSE(files.empty()) << remedy;
  return files;
}

TimelinePointer timeline_of(const fs::path& file) {
  std::ifstream in(file, std::ios::binary);
  return read_timeline(in);
}

TEST(Corpus, EveryRecordingPlaysAsItWasRecorded) {
  for (const fs::path& file : corpus()) {
    std::ifstream in(file, std::ios::binary);
    const Report report = verify(in);
    EXPECT_EQ(report.result, Report::Result::passed) << file << ": " << report.reason;
  }
}

TEST(Corpus, CoversEveryShippedScenarioAndEveryKindOfEventAndInput) {
  std::set<std::string> scenarios;
  std::set<std::string_view> events;
  std::set<std::size_t> inputs;
  for (const fs::path& file : corpus()) {
    Cursor cursor(timeline_of(file));
    while (!cursor.at_end()) {
      cursor.advance();
      inputs.insert(cursor.timeline()->input(cursor.step()).index());
      for (const engine::Told& told : cursor.battle().events()) {
        events.insert(std::visit([](const auto& event) { return event.name; }, told.event));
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
}

}  // namespace
}  // namespace fray::replay
