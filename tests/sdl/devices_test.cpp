#include <SDL.h>

#include "../clients/app_rig.hpp"
#include "fray/devices/gamepad.hpp"
#include "fray/devices/speaker.hpp"

namespace fray::sdl {
namespace {

using namespace std::chrono_literals;
namespace ui = client::ui;
using protocol::Cell;

// One of SDL's virtual joysticks, plugged into a gamepad reader whose clock the test moves.
class VirtualPad {
 public:
  explicit VirtualPad(ui::Player& player) : player_(player), reader_(player) {
    // There is no window to have the focus.
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    index_ = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                       SDL_CONTROLLER_BUTTON_MAX, 0);
    stick_.reset(check(SDL_JoystickOpen(index_), "cannot open the virtual joystick"));
    pass(0ms);
  }

  void set(SDL_GameControllerButton button, bool is_down) {
    SDL_JoystickSetVirtualButton(stick_.get(), button, is_down ? 1 : 0);
    pass(0ms);
  }

  void tap(SDL_GameControllerButton button) {
    set(button, true);
    set(button, false);
  }

  void tilt(SDL_GameControllerAxis axis, Sint16 value) {
    SDL_JoystickSetVirtualAxis(stick_.get(), axis, value);
    pass(0ms);
  }

  void unplug() {
    SDL_JoystickDetachVirtual(index_);
    pass(0ms);
  }

  void pass(std::chrono::milliseconds time) {
    now_ += time;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) reader_.handle(event, now_);
    reader_.advance(now_);
    player_.type();
  }

 private:
  ui::Player& player_;
  Gamepad reader_;
  int index_ = 0;
  Handle<SDL_Joystick, SDL_JoystickClose> stick_;
  Time now_;
};

using Gamepads = ui::AppRig;

TEST_F(Gamepads, WalkDiagonallyRepeatAndStopWhenUnplugged) {
  ui::Player aki(creating("omen"));
  VirtualPad pad(aki);
  pad.set(SDL_CONTROLLER_BUTTON_DPAD_LEFT, true);
  pad.set(SDL_CONTROLLER_BUTTON_DPAD_UP, true);
  pad.pass(60ms);
  pad.set(SDL_CONTROLLER_BUTTON_DPAD_LEFT, false);
  pad.set(SDL_CONTROLLER_BUTTON_DPAD_UP, false);
  EXPECT_EQ(aki.me().cell(), (Cell{0, 0}));
  pad.tilt(SDL_CONTROLLER_AXIS_LEFTX, 30000);
  for (const auto time : {60ms, 100ms, 250ms}) pad.pass(time);
  EXPECT_EQ(aki.me().cell(), (Cell{2, 0}));
  pad.unplug();
  pad.pass(1s);
  EXPECT_EQ(aki.me().cell(), (Cell{2, 0}));
}

using GamepadsInPhases = ui::RoundsRig;

TEST_F(GamepadsInPhases, MarchUndoShowThreatsAndEndAnActorsTurn) {
  ui::Player aki(paced(creating("field")));
  VirtualPad pad(aki);
  pad.tap(SDL_CONTROLLER_BUTTON_DPAD_DOWN);
  pad.tap(SDL_CONTROLLER_BUTTON_A);
  EXPECT_EQ(aki.me().cell(), (Cell{0, 1}));
  pad.tap(SDL_CONTROLLER_BUTTON_B);
  EXPECT_EQ(aki.me().cell(), (Cell{0, 0}));
  pad.tap(SDL_CONTROLLER_BUTTON_LEFTSTICK);
  EXPECT_TRUE(aki.board()->marks_at({2, 1}).threat);
  pad.tap(SDL_CONTROLLER_BUTTON_A);
  EXPECT_EQ(aki.menu().value().rows.at(0).label, "Wait");
  pad.tap(SDL_CONTROLLER_BUTTON_A);
  EXPECT_EQ(aki.board()->done.size(), 1);
}

TEST_F(Gamepads, CastWithAShoulderAndCancelWithATrigger) {
  ui::Player aki(creating("omen"));
  VirtualPad pad(aki);
  pad.tilt(SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
  pad.set(SDL_CONTROLLER_BUTTON_LEFTSHOULDER, true);
  pad.tap(SDL_CONTROLLER_BUTTON_B);
  EXPECT_EQ(aki.me().hp, 23);
  pad.tilt(SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MAX);
  EXPECT_EQ(aki.me().hp, 30);
}

TEST_F(Gamepads, WorkMenusAndPickUp) {
  ui::Player aki(creating("crypt"));
  VirtualPad pad(aki);
  pad.tap(SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
  pad.tap(SDL_CONTROLLER_BUTTON_A);
  EXPECT_EQ(aki.me().items.size(), 1);
  pad.tap(SDL_CONTROLLER_BUTTON_BACK);
  pad.tap(SDL_CONTROLLER_BUTTON_DPAD_UP);
  pad.tap(SDL_CONTROLLER_BUTTON_A);
  EXPECT_EQ(aki.menu().value().title.text, "Something went wrong here");
  pad.tap(SDL_CONTROLLER_BUTTON_B);
  EXPECT_FALSE(aki.menu());
}

TEST(Sounds, AreShortAndAudibleAndEndWithoutAClick) {
  for (const Sound sound :
       {Sound::call, Sound::chat, Sound::ping, Sound::blow, Sound::hurt, Sound::heal, Sound::spell, Sound::death}) {
    const std::vector<std::int16_t> samples = samples_of(sound);
    EXPECT_LT(samples.size(), samples_per_second / 2);
    EXPECT_GT(std::ranges::max(samples), 2000);
    EXPECT_NEAR(samples.back(), 0, 20);
  }
}

TEST(Sounds, OfAnotherFloorAreNotHeardButACallIs) {
  const ui::Board board{.floor = {{0, 0}, {9, 9}}, .mine = 1};
  EXPECT_EQ(sound_for({.kind = ui::Cue::Kind::hurt, .id = 1, .to = {1, 1}}, board), Sound::hurt);
  EXPECT_EQ(sound_for({.kind = ui::Cue::Kind::hurt, .id = 2, .to = {1, 1}}, board), Sound::blow);
  EXPECT_EQ(sound_for({.kind = ui::Cue::Kind::hurt, .id = 2, .to = {1, 10}}, board), std::nullopt);
  EXPECT_EQ(sound_for({.kind = ui::Cue::Kind::call, .to = {1, 10}}, board), Sound::call);
}

TEST(Speaker, PlaysASoundToItsEndUnlessMuted) {
  const kit::TempFolder folder;
  setenv("SDL_AUDIODRIVER", "disk", 1);
  setenv("SDL_DISKAUDIOFILE", std::string(folder / "sound.raw").c_str(), 1);
  {
    Speaker speaker(true);
    speaker.play(Sound::call);
    EXPECT_FALSE(speaker.is_playing());
    speaker.toggle_mute();
    speaker.play(Sound::chat);
    while (speaker.is_playing()) SDL_Delay(5);
  }
  const std::vector<std::int16_t> samples = samples_of(Sound::chat);
  const std::string bytes(reinterpret_cast<const char*>(samples.data()), samples.size());
  EXPECT_NE(kit::read_whole(folder / "sound.raw").find(bytes), std::string::npos);
}

TEST(Speaker, IsSilentWithoutADevice) {
  setenv("SDL_AUDIODRIVER", "none", 1);
  Speaker speaker(false);
  speaker.play(Sound::call);
  EXPECT_FALSE(speaker.is_playing());
}

}  // namespace
}  // namespace fray::sdl
