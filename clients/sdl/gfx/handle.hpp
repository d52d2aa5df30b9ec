#pragma once

#include <memory>
#include <stdexcept>
#include <string>

#include <SDL_error.h>

namespace fray::sdl {

template <auto destroy>
struct Destroyer {
  void operator()(auto* pointer) const { destroy(pointer); }
};

// Owns what a C library made.
template <class Object, auto destroy>
using Handle = std::unique_ptr<Object, Destroyer<destroy>>;

inline void check(int status, const char* failure) {
  if (status < 0) throw std::runtime_error(std::string(failure) + ": " + SDL_GetError());
}

template <class Object>
Object* check(Object* made, const char* failure) {
  check(made != nullptr ? 0 : -1, failure);
  return made;
}

}  // namespace fray::sdl
