#pragma once

#include "area.hpp"

namespace fray::terminal {

enum class Next : std::uint8_t { stay, menu, match, quit };

// What fills the terminal and takes the keys.
class Screen {
 public:
  virtual ~Screen() = default;

  virtual void draw(Area area) const = 0;
  virtual Next press(client::Key pressed) = 0;
};

}  // namespace fray::terminal
