#pragma once

#include <map>

#include <SDL_events.h>

#include "fray/client/ui/app.hpp"

namespace fray::sdl {

// Turns SDL's key and text events into the app's keys. Characters come from text events, so any layout works.
class Keyboard {
 public:
  explicit Keyboard(client::ui::App& app) : app_(app) {}

  void key_down(const SDL_Keysym& key);
  void key_up(const SDL_Keysym& key);
  void type(std::string_view text);
  void paste();
  void release_all();

 private:
  void press(client::Key key, SDL_Scancode source);

  client::ui::App& app_;
  // What each key meant when it went down, since Shift may have changed by the time it comes up.
  std::map<SDL_Scancode, client::Key> held_;
  // The key that the next text event comes from.
  SDL_Scancode typing_ = SDL_SCANCODE_UNKNOWN;
  // That key was taken as a direction, and its digit is not wanted.
  bool skips_text_ = false;
};

}  // namespace fray::sdl
