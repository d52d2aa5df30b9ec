// Recordings and checkpoints.
#include <sstream>

#include <nlohmann/json.hpp>
#include <xxhash.h>

#include "fray/fuzz/playing.hpp"
#include "fray/fuzz/targets.hpp"
#include "fray/replay/show.hpp"
#include "fray/replay/verify.hpp"

namespace fray::fuzz {
namespace {

replay::TimelinePointer timeline_of(std::string_view recording, const std::shared_ptr<const content::Pack>& pack) {
  std::istringstream in{std::string(recording)};
  try {
    return replay::read_timeline(in, pack);
  } catch (const std::runtime_error&) {
    return nullptr;
  }
}

const std::vector<replay::Origin>& gamut_origins() {
  static const std::vector<replay::Origin> origins = [] {
    std::vector<replay::Origin> all;
    for (const auto& [name, scenario] : gamut()->rules->scenarios) all.push_back({gamut(), name, "1"});
    return all;
  }();
  return origins;
}

// As a store's own checksum would be, had the save been written wrong.
std::string sealed(std::string_view body) {
  XXH64_canonical_t checksum;
  XXH64_canonicalFromHash(&checksum, XXH3_64bits(body.data(), body.size()));
  return std::string(body).append(std::begin(checksum.digest), std::end(checksum.digest));
}

}  // namespace

bool run_recording(std::string_view input) {
  std::istringstream in{std::string(input)};
  const bool passed = replay::verify(in).result == replay::Report::Result::passed;
  // Under a given pack, inputs apply whatever their digests say.
  for (const auto& pack : {std::shared_ptr<const content::Pack>(), gamut()}) {
    const replay::TimelinePointer timeline = timeline_of(input, pack);
    expect(timeline || pack || !passed, "what verifies can be watched");
    if (!timeline) continue;
    replay::show_summary(timeline);
    replay::show_log(timeline, 1, timeline->steps(), [](std::string_view) {});
    replay::Cursor cursor(timeline);
    cursor.seek(timeline->steps());
    replay::show_state(cursor, view::omniscient);
    expect(nlohmann::json::accept(replay::state_as_json(cursor, view::omniscient)), "a state is JSON");
  }
  return passed;
}

Samples recording_samples() {
  Samples samples{played({primer(), "duel", "1"}, 8).finish(), played({primer(), "cellar", "1"}, 8).finish()};
  for (const replay::Origin& origin : gamut_origins()) samples.push_back(played(origin, 8).finish());
  return samples;
}

// The first byte picks the scenario.
bool run_checkpoint(std::string_view input) {
  if (input.empty()) return false;
  const engine::Setup setup = gamut_origins()[static_cast<std::uint8_t>(input[0]) % gamut_origins().size()].setup();
  std::optional<engine::Battle> battle;
  try {
    battle = engine::Battle::restore(setup, sealed(input.substr(1)));
  } catch (const std::logic_error&) {
    return false;
  }
  const std::string saved = battle->save();
  expect(engine::Battle::restore(setup, saved).digest() == battle->digest(), "what restores once restores again");
  return true;
}

Samples checkpoint_samples() {
  Samples samples;
  for (char number = 0; const replay::Origin& origin : gamut_origins()) {
    played(origin, 40, [&](const replay::Recorder& recorder) {
      const std::string saved = recorder.battle().save();
      if (recorder.steps() % 3 == 1)
        samples.push_back(number + saved.substr(0, saved.size() - sizeof(XXH64_canonical_t)));
    });
    ++number;
  }
  return samples;
}

}  // namespace fray::fuzz
