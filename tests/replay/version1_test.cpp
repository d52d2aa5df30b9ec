// What 1.0.0 stored. The files in tests/corpus/v1 were written by that release, from its recordings in tests/replays.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "fray/replay/reader.hpp"
#include "fray/replay/recorder.hpp"
#include "fray/replay/show.hpp"
#include "fray/replay/update.hpp"
#include "fray/support/text.hpp"
#include "recordings.hpp"

namespace fray::replay {
namespace {

using nlohmann::json;

std::vector<json> rows_of(const char* file) {
  const std::string text = kit::read_whole(kit::source_path("tests/corpus/v1") / file);
  std::vector<json> rows;
  for (const std::string_view line : split_lines(text)) {
    if (!line.empty()) rows.push_back(json::parse(line));
  }
  EXPECT_GT(rows.size(), 10);
  return rows;
}

TimelinePointer timeline_in(const json& row) {
  return timeline_of(kit::source_path("tests/replays") / row.at("recording").get<std::string>());
}

std::string from_hex(const std::string& digits) {
  std::string bytes;
  for (std::size_t at = 0; at < digits.size(); at += 2)
    bytes += static_cast<char>(std::stoi(digits.substr(at, 2), nullptr, 16));
  return bytes;
}

TEST(Version1, AMatchIsRecordedByteForByteAsItWas) {
  for (const auto& file : corpus_of(1)) {
    std::ifstream in(file, std::ios::binary);
    Reader reader(in);
    Recorder recorder(reader.origin(), reader.match());
    while (const auto step = reader.next()) ASSERT_FALSE(recorder.apply(step->input));
    EXPECT_TRUE(std::move(recorder).finish() == kit::read_whole(file)) << file;
  }
}

TEST(Version1, ItsCheckpointsRestoreAndPlayOn) {
  for (const json& row : rows_of("saves.jsonl")) {
    SCOPED_TRACE(row.at("recording").dump() + " at step " + row.at("step").dump());
    Cursor cursor(timeline_in(row));
    for (int step = 0; step < row.at("step"); ++step) cursor.advance();
    engine::Battle restored = engine::Battle::restore(cursor.battle().world().setup, from_hex(row.at("save")));

    while (!cursor.at_end()) {
      cursor.advance();
      ASSERT_FALSE(restored.apply(cursor.timeline()->input(cursor.step())));
      ASSERT_EQ(restored.digest(), cursor.battle().digest());
    }
  }
}

// It decides where a step is cut, and version 1 does not record that.
TEST(Version1, EffortIsCountedAsItWas) {
  for (const json& row : rows_of("efforts.jsonl")) {
    Cursor cursor(timeline_in(row));
    engine::Effort sum = 0;
    while (!cursor.at_end()) {
      cursor.advance();
      // A script's count depends on the release of Lua.
      if (cursor.battle().world().step.meter.script_calls == 0) sum += cursor.battle().effort();
    }
    EXPECT_EQ(sum, row.at("effort")) << row.at("recording");
  }
}

TEST(Version1, UpdatingMovesARecordingToTheLatestRules) {
  const std::string old = kit::read_whole(kit::source_path("tests/replays/primer/shrine-1.fray"));
  std::istringstream in(old);
  const Updated updated = update(in, nullptr);

  EXPECT_THAT(updated.recording, testing::HasSubstr(R"("format":2,"match":"CORPUS","rules":2,)"));
  EXPECT_EQ(updated.outcomes.now.steps, updated.outcomes.was.steps);
  EXPECT_EQ(verified(updated.recording).result, Report::Result::passed);
}

TEST(Version1, ItsMapsAreReadAsTheyWere) {
  for (const json& row : rows_of("maps.jsonl")) {
    const json state = json::parse(state_as_json(Cursor(timeline_in(row)), view::omniscient));
    EXPECT_EQ(state.at("map"), row.at("map")) << row.at("recording");
  }
}

TEST(Version1, APackThatIsGivenForARecordingIsReadUnderItsRules) {
  std::ifstream in(kit::source_path("tests/replays/primer/duel-1.fray"), std::ios::binary);
  const Reader reader(in, content::load_pack(kit::source_path("server/packs/primer")));
  EXPECT_EQ(reader.origin().pack->rules->ruleset, engine::rules_of_version(1));
}

}  // namespace
}  // namespace fray::replay
