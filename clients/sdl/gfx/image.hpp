#pragma once

#include <string_view>
#include <vector>

#include "fray/gfx/geometry.hpp"

namespace fray::sdl {

// A side that every graphics card takes, and the most that a pack's tileset may have.
inline constexpr int longest_image_side = 4096;

struct Image {
  int width = 0;
  int height = 0;
  // Row by row, with straight alpha.
  std::vector<Color> pixels;

  Color& at(int x, int y) { return pixels[(y * width) + x]; }
  Color at(int x, int y) const { return pixels[(y * width) + x]; }
};

// Throws std::runtime_error.
Image decode_png(std::string_view bytes);

}  // namespace fray::sdl
