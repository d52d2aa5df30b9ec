#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

// From 0xRRGGBB to the number of a terminal's colour.
namespace fray::terminal {

constexpr std::array<int, 3> channels_of(std::uint32_t color) {
  return {static_cast<int>(color >> 16 & 0xff), static_cast<int>(color >> 8 & 0xff), static_cast<int>(color & 0xff)};
}

// Colours 16 to 231 are a cube whose levels are 0, 95, 135, 175, 215 and 255.
constexpr int nearest_of_256(std::uint32_t color) {
  int index = 0;
  for (const int channel : channels_of(color))
    index = index * 6 + (channel < 48 ? 0 : std::max(1, (channel - 35) / 40));
  return 16 + index;
}

// By hue alone, so that no colour becomes black and vanishes.
constexpr int nearest_of_8(std::uint32_t color) {
  const auto [red, green, blue] = channels_of(color);
  const int middle = (std::max({red, green, blue}) + std::min({red, green, blue})) / 2;
  return (red >= middle ? 1 : 0) + (green >= middle ? 2 : 0) + (blue >= middle ? 4 : 0);
}

}  // namespace fray::terminal
