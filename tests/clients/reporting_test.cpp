#include <nlohmann/json.hpp>

#include "app_rig.hpp"
#include "fray/client/recordings.hpp"
#include "fray/support/files.hpp"

namespace fray::client::ui {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* admin_token = "a-token-for-these-tests";

std::string text_of(const fs::path& file) { return read_file(file, fs::file_size(file)); }

class Reporting : public testing::Test {
 protected:
  void SetUp() override {
    aki.await([&] { return aki.shows_match(); });
  }

  void finish() {
    bo.type(U"\x1bRy");
    aki.await([&] { return aki.shows(Menu::Kind::outcome); });
  }

  nlohmann::json marks() {
    const kit::Finished listed =
        kit::run_fray({"admin", "marks", "--json", "--http", server.http_address(), "--admin-token", admin_token});
    return nlohmann::json::parse(listed.out).at("marks");
  }

  kit::TempFolder folder;
  kit::Server server{{"--store", "memory", "--rate-limit", "0", "--pack", kit::source_path("tests/clients/trials"),
                      "--http", "127.0.0.1:0", "--admin-token", admin_token}};
  Player aki{{.address = server.address(),
              .name = "Aki",
              .tokens = folder.path(),
              .recordings = folder.path() / "kept",
              .create = "joust"}};
  Player bo{{.address = server.address(), .name = "Bo", .tokens = folder.path(), .join = aki.match().code}};
};

TEST_F(Reporting, AMarkHasItsStepAndNoteInAMatchAndInItsReplay) {
  aki.type(U"lXq 波 {}\n");
  EXPECT_FALSE(aki.menu());
  EXPECT_THAT(aki.hud().notice.text, StartsWith("Marked."));
  finish();
  aki.type(U"W 0X");
  EXPECT_THAT(aki.menu().value().text.at(0).text, HasSubstr("step 1"));
  aki.type(U"\n");
  nlohmann::json all = marks();
  std::sort(all.begin(), all.end(),
            [](const auto& one, const auto& other) { return one.at("step") > other.at("step"); });
  ASSERT_EQ(all.size(), 2);
  EXPECT_EQ(all[0].at("note"), "q 波 {}");
  EXPECT_EQ(all[0].at("step"), 2);
  EXPECT_EQ(all[1].at("step"), 1);
}

TEST_F(Reporting, ANoteOutlastsTheEndOfTheMatchAndARefusal) {
  constexpr int marks_of_a_seat = 20;
  for (int made = 0; made < marks_of_a_seat; ++made) aki.client()->mark();
  aki.type(U"Xhalf");
  bo.type(U"\x1bRy");
  aki.await([&] { return aki.match().state.status == "finished"; });
  aki.type(U"\n");
  EXPECT_EQ(aki.menu().value().rows.at(0).value, "half");
  EXPECT_EQ(aki.menu().value().notice.tone, Tone::bad);
  aki.type(U"\x1b");
  EXPECT_TRUE(aki.shows(Menu::Kind::outcome));
}

TEST_F(Reporting, ASavedRecordingReplacesNothingAndCanBeWatched) {
  finish();
  const std::string name = "kept/trials-joust-" + aki.match().code;
  const std::string earlier = folder.write(name + ".fray", "mine");
  aki.pick("Save the recording");
  const std::string file = folder / (name + "-2.fray");
  EXPECT_EQ(aki.menu().value().notice.text, "Saved as " + file);
  EXPECT_EQ(text_of(earlier), "mine");
  Player viewer({.replay = file, .server_program = kit::program_path("fray")});
  viewer.type(U"X");
  EXPECT_FALSE(viewer.menu());
  viewer.await([&] { return viewer.match().state.status == "finished"; });
}

TEST_F(Reporting, AFolderThatCannotBeMadeIsToldOf) {
  finish();
  folder.write("kept", "");
  aki.pick("Save the recording");
  EXPECT_THAT(aki.menu().value().notice.text, StartsWith("Not saved: " + folder / "kept"));
}

TEST(Recordings, ANameStaysInItsFolderAndNoLinkIsFollowed) {
  const kit::TempFolder folder;
  EXPECT_EQ(save_recording(folder.path(), "../-a\x1b[2J/波.b", "").string(), folder / "a-2J-b.fray");
  EXPECT_EQ(save_recording(folder.path(), std::string(500, 'x'), "").stem().string().size(), 100);
  fs::create_symlink(folder.path() / "elsewhere", folder.path() / "match.fray");
  EXPECT_EQ(save_recording(folder.path(), "..", "text").string(), folder / "match-2.fray");
  EXPECT_FALSE(fs::exists(folder.path() / "elsewhere"));
}

TEST(Recordings, PartsAreJoinedUntilTheLast) {
  RecordingDownload download("CODE");
  protocol::message::Ok part;
  part.text = "ab";
  part.next = "2";
  download.take(part);
  EXPECT_EQ(download.next().value().after, "2");
  part.next.clear();
  download.take(part);
  EXPECT_FALSE(download.next());
  EXPECT_EQ(download.text(), "abab");
}

}  // namespace
}  // namespace fray::client::ui
