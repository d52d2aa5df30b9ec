#pragma once

#include <string>

struct SDL_Window;

namespace fray::sdl {

// `title` is UTF-8, and is shown as such in any locale.
void set_window_title(SDL_Window* window, const std::string& title);

}  // namespace fray::sdl
