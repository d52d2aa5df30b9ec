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

}  // namespace
}  // namespace fray::client::ui
