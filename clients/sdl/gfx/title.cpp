#include "fray/gfx/title.hpp"

#include <SDL.h>
#include <SDL_syswm.h>

namespace fray::sdl {

#ifdef SDL_VIDEO_DRIVER_X11
namespace {

std::string as_ascii(std::string_view text) {
  std::string ascii;
  for (const char byte : text) {
    if ((byte & 0xc0) != 0x80) ascii += (byte & 0x80) == 0 ? byte : '?';
  }
  return ascii;
}

// SDL ignores a title that the locale cannot encode, and in a UTF-8 locale sets one that tools cannot search for. So
// it gets ASCII for the old property, and the one that window managers show is set here.
void set_x11_title(SDL_Window* window, const SDL_SysWMinfo& system, const std::string& title) {
  SDL_SetWindowTitle(window, as_ascii(title).c_str());
  const auto [display, id] = system.info.x11;
  XChangeProperty(display, id, XInternAtom(display, "_NET_WM_NAME", False), XInternAtom(display, "UTF8_STRING", False),
                  8, PropModeReplace, reinterpret_cast<const unsigned char*>(title.data()),
                  static_cast<int>(title.size()));
  XFlush(display);
}

}  // namespace
#endif

void set_window_title(SDL_Window* window, const std::string& title) {
#ifdef SDL_VIDEO_DRIVER_X11
  SDL_SysWMinfo system{};
  SDL_GetVersion(&system.version);
  if (SDL_GetWindowWMInfo(window, &system) == SDL_TRUE && system.subsystem == SDL_SYSWM_X11) {
    return set_x11_title(window, system, title);
  }
#endif
  SDL_SetWindowTitle(window, title.c_str());
}

}  // namespace fray::sdl
