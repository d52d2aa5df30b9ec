#include <gmock/gmock.h>

#include "fray/scene/camera.hpp"
#include "fray/scene/effects.hpp"

namespace fray::sdl {
namespace {

using namespace std::chrono_literals;

constexpr Time start = Time{} + 1h;

protocol::State state_with(protocol::Point at, protocol::Point velocity = {}) {
  protocol::State state;
  protocol::Entity& entity = state.entities.emplace_back();
  entity.id = 7;
  entity.at = at;
  entity.velocity = velocity;
  return state;
}

TEST(Pacer, OversleepingCausesNoDrift) {
  Pacer pacer;
  pacer.begin_frame(start);
  for (int frame = 1; frame < 600; ++frame) pacer.begin_frame(pacer.due() + 3ms);
  EXPECT_EQ(pacer.due(), start + (600 * Pacer::period));
}

TEST(Pacer, AfterARestItDoesNotHurry) {
  Pacer pacer;
  pacer.begin_frame(start);
  pacer.begin_frame(start + 5s);
  EXPECT_EQ(pacer.due(), start + 5s + Pacer::period);
}

TEST(Motion, AStepGlidesFromThePreviousCellAndThenRests) {
  Motion motion;
  motion.follow(state_with({3, 1}), start);
  EXPECT_FALSE(motion.is_moving(start));
  motion.follow(state_with({4, 1}), start);
  EXPECT_EQ(motion.position(0, start), (Point{3, 1}));
  EXPECT_NEAR(motion.position(0, start + 55ms).x, 3.5, 0.001);
  EXPECT_EQ(motion.position(0, start + 1s), (Point{4, 1}));
  EXPECT_FALSE(motion.is_moving(start + 1s));
}

TEST(Motion, ASecondStepGoesOnFromWhereTheFirstHadGot) {
  Motion motion;
  motion.follow(state_with({3, 1}), start);
  motion.follow(state_with({4, 1}), start);
  motion.follow(state_with({5, 1}), start + 55ms);
  EXPECT_NEAR(motion.position(0, start + 55ms).x, 3.5, 0.001);
  EXPECT_EQ(motion.position(0, start + 170ms), (Point{5, 1}));
}

TEST(Motion, TakingStairsIsNoGlide) {
  Motion motion;
  motion.follow(state_with({3, 1}), start);
  motion.follow(state_with({3, 40}), start);
  EXPECT_EQ(motion.position(0, start), (Point{3, 40}));
}

TEST(Motion, AnObjectInRealTimeFliesAtItsOwnSpeedBetweenTicks) {
  Motion motion;
  protocol::State state = state_with({0, 0}, {0.5, 0});
  state.tick_rate = 20;
  for (; state.tick <= 20; ++state.tick) motion.follow(state, start + (state.tick * 50ms));
  EXPECT_NEAR(motion.position(0, start + 1040ms).x - motion.position(0, start + 1020ms).x, 0.2, 0.001);
}

TEST(Camera, ShowsASmallFloorWholeAndFindsTheCellUnderAPoint) {
  Camera camera;
  const protocol::Floor floor{{0, 30}, {15, 10}};
  camera.frame({.viewport = {0, 50, 900, 600}, .floor = floor, .focus = {1, 31}}, start);
  EXPECT_EQ(camera.in_view(), floor);
  EXPECT_EQ(camera.cell_at(camera.rect_of({14, 39}).centre()), (protocol::Cell{14, 39}));
}

TEST(Camera, FollowsItsFocusOverALargeFloorAndComesToRest) {
  Camera camera;
  Camera::Shot shot{.viewport = {0, 0, 640, 480}, .floor = {{0, 0}, {200, 200}}, .focus = {100, 100}};
  camera.frame(shot, start);
  shot.focus = {105, 100};
  camera.frame(shot, start + 1s);
  EXPECT_TRUE(camera.is_moving());
  for (int frame = 1; frame < 60; ++frame) camera.frame(shot, start + 1s + (frame * Pacer::period));
  EXPECT_FALSE(camera.is_moving());
  EXPECT_EQ(camera.cell_at({320, 240}), (protocol::Cell{105, 100}));
}

TEST(Effects, AHitFlashesOnlyItsVictimAndEndsByItself) {
  Effects effects;
  effects.add({.kind = ui::Cue::Kind::hurt, .id = 7, .text = {"-3"}}, start);
  EXPECT_NE(effects.flash(7, start + 50ms), Color{});
  EXPECT_EQ(effects.flash(8, start + 50ms), Color{});
  effects.expire(start + 2s);
  EXPECT_FALSE(effects.is_playing());
}

TEST(Effects, AFloodOfHitsLeavesNoBacklog) {
  Effects effects;
  for (int hit = 0; hit < 1000; ++hit) effects.add({.kind = ui::Cue::Kind::hurt, .id = 7, .text = {"-1"}}, start);
  effects.expire(start + 3s);
  EXPECT_FALSE(effects.is_playing());
}

}  // namespace
}  // namespace fray::sdl
