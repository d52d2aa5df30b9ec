#include "app_rig.hpp"
#include "fray/client/geometry.hpp"
#include "slow_link.hpp"

namespace fray::client::ui {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

std::set<Cell> area_of(const Player& player) {
  return cells_where(*player.board(), [](Marks marks) { return marks.area; });
}

class Aiming : public AppRig {
 protected:
  Settings through_link(const std::string& scenario) const {
    Settings settings = creating(scenario);
    settings.address = link.address();
    return settings;
  }

  Client client_in(const std::string& scenario) const {
    Client client(protocol::parse_address(server.address()));
    client.hello("Bo");
    client.join(client.create(scenario));
    return client;
  }

  void await_requests(Player& player, std::size_t count) {
    player.await([&] { return link.waiting().size() >= count; });
  }

  SlowLink link{server.address()};
};

TEST_F(Aiming, OneRoundTripBringsEveryAimAndTheCursorThenNeedsNone) {
  Player aki(through_link("crowd"));
  aki.type();
  link.hold();
  for (const Key key : {U'1', key::up, key::left}) aki.press(key);
  EXPECT_TRUE(aki.board()->marks_at({6, 3}).range);
  await_requests(aki, 1);
  EXPECT_THAT(link.waiting(), ElementsAre(HasSubstr("every_aim")));
  link.pass();
  aki.type();

  const std::set<Cell> range = cells_where(*aki.board(), [](Marks marks) { return marks.range; });
  ASSERT_GT(range.size(), 30);
  for (const Cell cell : range) {
    aki.hover(cell);
    EXPECT_TRUE(area_of(aki).contains(cell));
    EXPECT_THAT(aki.hud().forecast, Not(IsEmpty()));
    EXPECT_FALSE(aki.awaits_preview());
  }
  EXPECT_THAT(link.waiting(), IsEmpty());
}

TEST_F(Aiming, APointerThatSweepsTheMapPutsAtMostTwoPreviewsBeforeACommand) {
  Player aki(through_link("crypt"));
  aki.type();
  link.hold();
  for (int round = 0; round < 3; ++round) {
    for (const Cell cell : {Cell{2, 0}, Cell{1, 0}}) aki.hover(cell);
    aki.hover_slot(aki.me().id, 0);
    aki.hover_slot(aki.me().id, 1);
  }
  aki.press(key::wait);
  await_requests(aki, 3);
  EXPECT_THAT(link.waiting(), ElementsAre(HasSubstr("preview"), HasSubstr("preview"), HasSubstr("command")));
}

TEST_F(Aiming, NothingIsAskedWhileNothingIsPointedAt) {
  Player aki(through_link("crowd"));
  aki.type();
  link.hold();
  aki.press(key::wait);
  await_requests(aki, 1);
  EXPECT_THAT(link.waiting(), ElementsAre(HasSubstr("command")));
  link.pass();
  aki.type();
  EXPECT_THAT(link.waiting(), IsEmpty());
}

TEST_F(Aiming, AnIllegalAimShowsTheServersReasonAndStaysOpen) {
  Client bo = client_in("crowd");
  std::string reason;
  try {
    bo.preview({.kind = "cast", .slot = 0, .at = Cell{4, 1}});
  } catch (const protocol::Error& error) {
    reason = error.what();
  }
  ASSERT_NE(reason, "");

  Player aki(creating("crowd"));
  aki.type(U"1");
  aki.click({4, 1});
  aki.type();
  EXPECT_TRUE(aki.is_aiming());
  EXPECT_EQ(aki.hud().notice.text, as_sentence(reason));
  EXPECT_THAT(area_of(aki), IsEmpty());
}

TEST_F(Aiming, AHighlightedSkillThatNeedsNoAimShowsWhatItWouldDo) {
  Player aki(creating("omen"));
  aki.type(U"]]");
  EXPECT_THAT(texts_of(aki.hud().forecast), ElementsAre("Aki: 7 drained."));
  EXPECT_EQ(aki.hud().friends.at(0).outlook.value().least_hp, 23);
  aki.type(U"\n");
  EXPECT_EQ(aki.me().hp, 23);
  EXPECT_THAT(aki.hud().forecast, IsEmpty());
}

TEST_F(Aiming, AForecastIsAskedForAgainOnceTheStateHasChanged) {
  Player aki(creating("party"));
  const int dummy = aki.hud().foes.at(0).id;
  aki.hover_entity(dummy);
  aki.type();
  EXPECT_THAT(texts_of(aki.hud().forecast), ElementsAre("Dummy: 20 damage."));
  aki.click_entity(dummy);
  aki.type();
  EXPECT_THAT(texts_of(aki.hud().forecast), ElementsAre("Dummy: 20 damage, kills."));
}

TEST_F(Aiming, LookingAtACellShowsTheWayThere) {
  Player aki(creating("shore"));
  aki.type(U"xlll");
  EXPECT_THAT(cells_where(*aki.board(), [](Marks marks) { return marks.path; }),
              ElementsAre(Cell{1, 0}, Cell{2, 0}, Cell{3, 0}));
}

TEST_F(Aiming, OutOfTurnTheTargetsComeFromTheServerAndTheBlowIsQueued) {
  Player aki(creating("joust"));
  Player bo(joining(aki));
  aki.await([&] { return aki.shows_match(); });
  bo.type(U"f");
  EXPECT_EQ(bo.hud().notice.text, "That is out of reach.");
  EXPECT_THAT(bo.hud().orders, IsEmpty());
  aki.type(U"l");
  aki.type(U"f");
  EXPECT_THAT(aki.hud().orders, ElementsAre("attack"));
}

TEST_F(Aiming, TheLibrarysGeometryCoversTheCellsThatAPreviewDoes) {
  Client bo = client_in("crowd");
  expect_geometry_of_previews(bo, 8);
}

}  // namespace
}  // namespace fray::client::ui
