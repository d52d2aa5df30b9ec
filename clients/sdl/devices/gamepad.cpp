#include "fray/devices/gamepad.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include <SDL.h>

#include "fray/client/geometry.hpp"

namespace fray::sdl {
namespace {

using namespace std::chrono_literals;
using client::Key;
namespace key = client::key;

// No thumb presses both halves of a diagonal at once.
constexpr auto settling_time = 50ms;
constexpr auto first_repeat = 300ms;
constexpr auto next_repeat = 130ms;
constexpr int dead_zone = 14000;

// In reading order, from northwest to southeast.
constexpr std::array<Key, 9> directions{key::home,  key::up,  key::page_up, key::left,     0,
                                        key::right, key::end, key::down,    key::page_down};

constexpr auto button_keys = std::to_array<std::pair<SDL_GameControllerButton, Key>>({
    {SDL_CONTROLLER_BUTTON_X, key::attack},
    {SDL_CONTROLLER_BUTTON_Y, key::inventory},
    {SDL_CONTROLLER_BUTTON_BACK, key::commands},
    {SDL_CONTROLLER_BUTTON_LEFTSTICK, key::explore},
    {SDL_CONTROLLER_BUTTON_RIGHTSTICK, key::ping},
});

bool is_down(SDL_GameController* pad, SDL_GameControllerButton button) {
  return SDL_GameControllerGetButton(pad, button) != 0;
}

// -1, 0 or 1, from the cross or else the stick.
int lean_of(SDL_GameController* pad, SDL_GameControllerButton less, SDL_GameControllerButton more,
            SDL_GameControllerAxis axis) {
  if (is_down(pad, less) != is_down(pad, more)) return is_down(pad, more) ? 1 : -1;
  const int tilt = SDL_GameControllerGetAxis(pad, axis);
  if (std::abs(tilt) < dead_zone) return 0;
  return tilt > 0 ? 1 : -1;
}

// A, B, X and Y are the first four with the left shoulder, and the next four with the right.
Key skill_key(SDL_GameController* pad, SDL_GameControllerButton button) {
  constexpr int face_buttons = 4;
  if (button >= face_buttons) return 0;
  if (is_down(pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER)) return client::skill_keys[button];
  return is_down(pad, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER) ? client::skill_keys[button + face_buttons] : 0;
}

}  // namespace

Gamepad::Gamepad(client::ui::App& app) : app_(app), has_subsystem_(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0) {}

Gamepad::~Gamepad() {
  pads_.clear();
  if (has_subsystem_) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void Gamepad::handle(const SDL_Event& event, Time now) {
  switch (event.type) {
    case SDL_CONTROLLERDEVICEADDED:
      if (SDL_GameController* pad = SDL_GameControllerOpen(event.cdevice.which)) {
        pads_[SDL_JoystickGetDeviceInstanceID(event.cdevice.which)].reset(pad);
      }
      break;
    case SDL_CONTROLLERDEVICEREMOVED:
      pads_.erase(event.cdevice.which);
      break;
    case SDL_CONTROLLERBUTTONDOWN:
      button_down(SDL_GameControllerFromInstanceID(event.cbutton.which),
                  static_cast<SDL_GameControllerButton>(event.cbutton.button));
      break;
    case SDL_CONTROLLERBUTTONUP:
      if (const auto held = held_skills_.extract(event.cbutton.button)) app_.hold(held.mapped(), false);
      break;
    case SDL_CONTROLLERAXISMOTION:
      pull_trigger(event.caxis);
      break;
    default:
      return;
  }
  const Key before = std::exchange(direction_, direction());
  if (direction_ == before) return;
  // A tap that was over before it had settled still counts.
  if (direction_ == 0 && pressed_ == 0) app_.press(before);
  if (direction_ == 0) app_.hold(std::exchange(pressed_, 0), false);
  if (before == 0 || pressed_ != 0) due_ = now + settling_time;
}

bool Gamepad::advance(Time now) {
  if (direction_ == 0 || now < due_) return false;
  const bool is_repeat = pressed_ == direction_;
  // Repeats must not pile up behind a slow server.
  if (is_repeat && app_.awaits_answer()) return false;
  if (!is_repeat) {
    app_.hold(std::exchange(pressed_, direction_), false);
    app_.hold(direction_, true);
  }
  app_.press(direction_);
  due_ = now + (is_repeat ? next_repeat : first_repeat);
  return true;
}

void Gamepad::button_down(SDL_GameController* pad, SDL_GameControllerButton button) {
  const bool is_in_play = !app_.menu() && !app_.wants_text();
  if (const Key skill = is_in_play ? skill_key(pad, button) : 0; skill != 0) {
    held_skills_[button] = skill;
    app_.hold(skill, true);
    return app_.press(skill);
  }
  if (button == SDL_CONTROLLER_BUTTON_A) return is_in_play ? confirm() : app_.press(key::enter);
  if (button == SDL_CONTROLLER_BUTTON_B || button == SDL_CONTROLLER_BUTTON_START) return app_.press(key::escape);
  const auto* const bound = std::ranges::find(button_keys, button, &std::pair<SDL_GameControllerButton, Key>::first);
  if (!is_in_play || bound == button_keys.end()) return;
  // An army does not explore.
  app_.press(bound->second == key::explore && app_.has_cursor() ? key::threat : bound->second);
}

void Gamepad::pull_trigger(const SDL_ControllerAxisEvent& event) {
  const bool is_left = event.axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT;
  if (!is_left && event.axis != SDL_CONTROLLER_AXIS_TRIGGERRIGHT) return;
  const bool is_pulled = event.value > dead_zone;
  const bool was_pulled = std::exchange(is_pulled_[event.axis], is_pulled);
  if (is_pulled && !was_pulled && !app_.menu() && !app_.wants_text()) app_.press(is_left ? key::cancel : key::tab);
}

// On a map it does what a click on one's own actor does: picks up, takes the stairs, or waits.
void Gamepad::confirm() {
  if (app_.match().playback) return app_.press(U' ');
  const std::optional<client::ui::Board> board = app_.board();
  if (!board || app_.is_aiming() || app_.has_cursor() || app_.match().state.status != "running")
    return app_.press(key::enter);
  app_.click(board->focus);
  app_.hover(std::nullopt);
}

Key Gamepad::direction() const {
  for (const auto& [id, pad] : pads_) {
    const int y =
        lean_of(pad.get(), SDL_CONTROLLER_BUTTON_DPAD_UP, SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_CONTROLLER_AXIS_LEFTY);
    int x = lean_of(pad.get(), SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
                    SDL_CONTROLLER_AXIS_LEFTX);
    // In a menu, a diagonal's key would turn the page, and in some battles it would be refused.
    const bool has_diagonals = !app_.menu() && (app_.has_cursor() || client::has_diagonals(app_.match().state));
    if (y != 0 && !has_diagonals) x = 0;
    if (x != 0 || y != 0) return directions[((y + 1) * 3) + x + 1];
  }
  return 0;
}

}  // namespace fray::sdl
