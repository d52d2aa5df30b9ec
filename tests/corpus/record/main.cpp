// Records the corpus of the latest rules afresh: the opening of each shipped scenario, and then those matches of the
// corpus's own packs that show the most that is new. The same sources and the same Lua give the same files.
#include <cstdio>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "fray/kit/paths.hpp"
#include "fray/replay/recorder.hpp"
#include "fray/support/files.hpp"
#include "monkey.hpp"

namespace fray::corpus {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using Features = std::set<std::string>;
using PackPointer = std::shared_ptr<const content::Pack>;

// Beside the header.
constexpr std::size_t bytes_per_match = std::size_t{48} << 10;
constexpr int tries_per_match = 1000;

struct Take {
  std::string name;
  std::string recording;
  Features features;
};

// Each kind of input and event, and each way that one can turn out.
void note_features(const replay::Recorder& recorder, Features& features) {
  for (const engine::AddressedEvent& addressed : recorder.battle().events()) {
    features.emplace(std::visit([](const auto& event) { return event.name; }, addressed.event));
  }
  const json step = json::parse(recorder.line());
  features.insert(step["input"].value("action", step["input"]).value("kind", step["input"].value("type", "")) +
                  " input");
  for (const char* fact : {"cut", "exhausted"}) {
    if (step["input"].contains(fact))
      features.insert(fmt::format("{} {}", fact, step["input"].value("skills", json()).dump()));
  }
  for (const json& event : step["events"]) {
    const std::string name = event["event"];
    for (const char* field :
         {"reason", "fate", "control", "source", "status", "skill", "item", "critical", "blocked", "counter", "how"}) {
      if (event.contains(field)) features.insert(fmt::format("{} {} {}", name, field, event[field].dump()));
    }
    if (name == "hp")
      features.insert(event["effect"].dump() + (event["asked"] == event["applied"] ? "" : " cut short"));
  }
}

Take play(const PackPointer& pack, const std::string& scenario, int seed, int mischief_percent) {
  Take take{fmt::format("{}/{}-{}.fray", pack->rules->name, scenario, seed)};
  replay::Recorder recorder({pack, scenario, std::to_string(seed), true}, "CORPUS");
  const std::size_t most_bytes = recorder.bytes() + bytes_per_match;
  Monkey monkey(seed, mischief_percent);
  for (int tries = 0; tries < tries_per_match && recorder.bytes() < most_bytes && !recorder.battle().world().outcome;
       ++tries) {
    if (!recorder.apply(monkey.next(recorder.battle()))) note_features(recorder, take.features);
  }
  take.recording = std::move(recorder).finish();
  return take;
}

std::vector<Take> shipped_openings() {
  std::vector<Take> takes;
  for (const fs::directory_entry& folder : fs::directory_iterator(kit::source_path("server/packs"))) {
    if (!folder.is_directory()) continue;
    const PackPointer pack = content::load_pack(folder.path());
    for (const auto& [name, scenario] : pack->rules->scenarios) takes.push_back(play(pack, name, 1, 15));
  }
  return takes;
}

void add_best_of(const char* folder, int seeds, std::vector<Take>& takes) {
  const PackPointer pack = content::load_pack(kit::source_path(folder));
  std::vector<Take> candidates;
  for (const auto& [name, scenario] : pack->rules->scenarios) {
    for (int seed = 1; seed <= seeds; ++seed) candidates.push_back(play(pack, name, seed, 60));
  }
  // Only its own matches count, so that an edit to a shipped pack does not change which are kept.
  Features shown;
  const auto news = [&](const Take& take) {
    return std::ranges::count_if(take.features, [&](const std::string& feature) { return !shown.contains(feature); });
  };
  while (true) {
    const Take& best = *std::ranges::max_element(candidates, {}, news);
    if (news(best) == 0) return;
    shown.insert(best.features.begin(), best.features.end());
    takes.push_back(best);
  }
}

void record() {
  std::vector<Take> takes = shipped_openings();
  add_best_of("tests/corpus/gamut", 30, takes);
  add_best_of("tests/corpus/strain", 8, takes);
  add_best_of("tests/view/everything", 4, takes);
  const fs::path corpus = kit::source_path(fmt::format("tests/replays/v{}", engine::latest_rules.version));
  fs::create_directories(corpus);
  std::vector<fs::path> old(fs::recursive_directory_iterator(corpus), fs::recursive_directory_iterator{});
  for (const fs::path& file : old) {
    if (file.extension() == ".fray") fs::remove(file);
  }
  std::size_t bytes = 0;
  for (const Take& take : takes) {
    fs::create_directories((corpus / take.name).parent_path());
    replace_file(corpus / take.name, take.recording);
    bytes += take.recording.size();
  }
  fmt::print("wrote {} recordings, {} KiB, to {}\n", takes.size(), bytes >> 10, corpus.string());
}

}  // namespace
}  // namespace fray::corpus

int main() {
  try {
    fray::corpus::record();
    return 0;
  } catch (const std::exception& fault) {
    std::fprintf(stderr, "%s\n", fault.what());
    return 2;
  }
}
