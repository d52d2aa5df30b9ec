#include <csignal>

#include "app_rig.hpp"

namespace fray::client::ui {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class Watching : public AppRig {
 protected:
  // Five steps: the start, Aki's step, and three blows, of which Bo's second kills.
  void SetUp() override {
    aki.await([&] { return aki.shows_match(); });
    for (const auto& [player, keys] : {std::pair{&aki, U"l"}, {&bo, U"h"}, {&aki, U"l"}, {&bo, U"h"}}) {
      Player& mover = *player;
      mover.await([&] { return mover.match().is_my_turn(); });
      mover.type(keys);
    }
  }

  Settings replaying(const std::string& text) const {
    return {.replay = folder.write("joust.fray", text), .server_program = kit::program_path("fray")};
  }

  std::string recording() { return bo.client()->ask(protocol::request::Recording{}).ok.text; }
  static std::int64_t step_of(const Player& player) { return player.hud().playback.value().step; }

  Player aki{creating("joust")};
  Player bo{joining(aki)};
};

TEST_F(Watching, AFinishedMatchPlaysToItsEndAndStepsEitherWay) {
  bo.pick("Watch the replay");
  bo.await([&] { return !bo.hud().playback.value().playing; });
  EXPECT_EQ(step_of(bo), 5);
  EXPECT_EQ(bo.lines().back(), "Team red wins.");
  EXPECT_EQ(bo.hud().notice.text, "Team red wins.");
  bo.type(U"hhh");
  EXPECT_EQ(step_of(bo), 2);
  bo.type(U"l");
  EXPECT_THAT(bo.lines(), testing::ElementsAre("Bo hits Aki for 20."));
  bo.type(U"kv");
  EXPECT_EQ(bo.hud().playback->speed, "2×");
  EXPECT_EQ(bo.hud().playback->view, "Team blue");
  bo.type(U"vv");
  EXPECT_EQ(bo.hud().playback->view, "Everything");
  bo.scrub(0.8);
  bo.await([&] { return step_of(bo) == 4; });
}

TEST_F(Watching, AFileIsForkedToTryAnotherMoveAndThenWatchedAgain) {
  Player viewer(replaying(recording()));
  viewer.type(U" 6f\n");
  EXPECT_FALSE(viewer.hud().playback);
  EXPECT_EQ(viewer.me().hp, 10);
  viewer.type(U"1");
  EXPECT_EQ(viewer.me().hp, 30);
  viewer.type(U"\x1bL");
  EXPECT_EQ(viewer.hud().playback.value().steps, 5);
}

TEST_F(Watching, ACutFileSaysWhyItEndsAndAnotherKindOfFileIsRefusedInOneSentence) {
  const std::string whole = recording();
  Player viewer(replaying(whole.substr(0, whole.find(R"({"step":4)") + 20)));
  viewer.type({&key::end, 1});
  EXPECT_THAT(viewer.hud().notice.text, HasSubstr("cut off"));
  EXPECT_THAT([&] { Player{replaying("shopping list\n")}; },
              ThrowsMessage<std::runtime_error>(testing::AllOf(HasSubstr("Cannot watch"), HasSubstr("joust.fray"))));
}

using WatchingLive = AppRig;

TEST_F(WatchingLive, ARealTimeRecordingRunsOnItsClockToTheSameEnd) {
  Settings settings = creating("sky");
  settings.tells_held_keys = true;
  Player aki(settings);
  aki.hold(key::right, true);
  aki.hold(U'1', true);
  aki.await([&] { return aki.shows(Menu::Kind::outcome); });
  const std::int64_t last_tick = aki.match().state.tick;

  aki.pick("Watch the replay");
  EXPECT_TRUE(aki.is_moving());
  aki.type(U" ");
  EXPECT_FALSE(aki.is_moving());
  EXPECT_LT(aki.match().state.tick, last_tick);
  aki.type(U" ");
  aki.await([&] { return !aki.hud().playback.value().playing; });
  EXPECT_EQ(aki.match().state.tick, last_tick);
  EXPECT_EQ(aki.lines().back(), "Team blue wins.");
}

class WatchingThroughARestart : public testing::Test {
 protected:
  void SetUp() override { flags.insert(flags.end(), {"--listen", server->address()}); }

  void restart_under(Player& viewer) {
    server->stop(SIGKILL);
    viewer.await([&] { return viewer.banner() == "Reconnecting…"; });
    server.emplace(flags);
    viewer.await([&] { return viewer.banner().empty(); });
  }

  kit::TempFolder folder;
  std::vector<std::string> flags{"--store", folder / "fray.db", "--pack", kit::source_path("tests/clients/trials")};
  std::optional<kit::Server> server{flags};
  Player aki{{.address = server->address(), .create = "omen"}};
};

TEST_F(WatchingThroughARestart, ASpectatorSeesTheNextMove) {
  Player viewer({.address = server->address(), .spectate = aki.match().code});
  restart_under(viewer);
  aki.await([&] { return aki.hud().notice.text == "Connected again."; });
  aki.type(U"k");
  viewer.await([&] { return viewer.match().state.entities.at(0).cell() == protocol::Cell{1, 0}; });
  EXPECT_FALSE(viewer.match().seat);
}

TEST_F(WatchingThroughARestart, ARecordingKeepsItsStepAndViewAndPlaysOn) {
  aki.type(U"kj\x1bRy");
  aki.pick("Watch the replay");
  aki.type(U" 5v");
  const Playback before = aki.hud().playback.value();
  restart_under(aki);
  EXPECT_EQ(aki.hud().playback.value().step, before.step);
  EXPECT_EQ(aki.hud().playback.value().view, "Team blue");
  aki.type(U" ");
  aki.await([&] { return aki.hud().playback.value().step == before.steps; });
}

}  // namespace
}  // namespace fray::client::ui
