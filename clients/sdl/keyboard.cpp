#include "keyboard.hpp"

#include <algorithm>
#include <utility>

#include <SDL_clipboard.h>

#include "fray/gfx/handle.hpp"

namespace fray::sdl {
namespace {

using client::Key;
namespace key = client::key;

constexpr std::array<std::pair<SDL_Keycode, Key>, 13> named_keys{{{SDLK_UP, key::up},
                                                                  {SDLK_DOWN, key::down},
                                                                  {SDLK_LEFT, key::left},
                                                                  {SDLK_RIGHT, key::right},
                                                                  {SDLK_HOME, key::home},
                                                                  {SDLK_END, key::end},
                                                                  {SDLK_PAGEUP, key::page_up},
                                                                  {SDLK_PAGEDOWN, key::page_down},
                                                                  {SDLK_RETURN, key::enter},
                                                                  {SDLK_KP_ENTER, key::enter},
                                                                  {SDLK_ESCAPE, key::escape},
                                                                  {SDLK_TAB, key::tab},
                                                                  {SDLK_BACKSPACE, key::backspace}}};

// From 1 to 9.
constexpr std::array numpad{key::end,   key::down, key::page_down, key::left,   key::centre,
                            key::right, key::home, key::up,        key::page_up};

std::u32string characters_of(std::string_view utf8) {
  constexpr const char* encoding = SDL_BYTEORDER == SDL_LIL_ENDIAN ? "UTF-32LE" : "UTF-32BE";
  const Handle<char, SDL_free> wide(SDL_iconv_string(encoding, "UTF-8", std::string(utf8).c_str(), utf8.size() + 1));
  return wide ? reinterpret_cast<const char32_t*>(wide.get()) : U"";
}

}  // namespace

void Keyboard::key_down(const SDL_Keysym& key) {
  typing_ = key.scancode;
  const bool is_numpad = key.scancode >= SDL_SCANCODE_KP_1 && key.scancode <= SDL_SCANCODE_KP_9;
  skips_text_ = is_numpad && (!app_.wants_text() || (key.mod & KMOD_NUM) == 0);
  if (skips_text_) return press(numpad[key.scancode - SDL_SCANCODE_KP_1], key.scancode);
  const auto* const named = std::ranges::find(named_keys, key.sym, &std::pair<SDL_Keycode, Key>::first);
  if (named != named_keys.end()) press(named->second, key.scancode);
}

void Keyboard::key_up(const SDL_Keysym& key) {
  if (key.scancode == typing_) {
    typing_ = SDL_SCANCODE_UNKNOWN;
    skips_text_ = false;
  }
  if (const auto held = held_.extract(key.scancode)) app_.hold(held.mapped(), false);
}

void Keyboard::type(std::string_view text) {
  const SDL_Scancode source = std::exchange(typing_, SDL_SCANCODE_UNKNOWN);
  if (std::exchange(skips_text_, false)) return;
  for (const Key character : characters_of(text)) press(character, source);
}

void Keyboard::paste() {
  const Handle<char, SDL_free> text(SDL_GetClipboardText());
  for (const Key character : characters_of(text ? text.get() : "")) {
    // A pasted line end must not send the field, and leave the rest to be taken as commands.
    if (character >= U' ' && app_.wants_text()) app_.press(character);
  }
}

void Keyboard::release_all() {
  held_.clear();
  app_.release_keys();
}

void Keyboard::press(Key key, SDL_Scancode source) {
  if (source != SDL_SCANCODE_UNKNOWN && held_.emplace(source, key).second) app_.hold(key, true);
  app_.press(key);
}

}  // namespace fray::sdl
