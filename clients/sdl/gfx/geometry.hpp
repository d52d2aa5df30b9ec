#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

// Lengths are in points: pixels, on a screen of ordinary density.
namespace fray::sdl {

struct Point {
  float x = 0;
  float y = 0;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point a, float factor) { return {a.x * factor, a.y * factor}; }
  friend bool operator==(Point, Point) = default;
};

inline float length(Point span) { return std::sqrt((span.x * span.x) + (span.y * span.y)); }
inline Point between(Point from, Point to, float share) { return from + ((to - from) * share); }
inline float real(auto number) { return static_cast<float>(number); }

struct Rect {
  float x = 0;
  float y = 0;
  float w = 0;
  float h = 0;

  static Rect around(Point centre, float w, float h) { return {centre.x - (w / 2), centre.y - (h / 2), w, h}; }

  float right() const { return x + w; }
  float bottom() const { return y + h; }
  Point centre() const { return {x + (w / 2), y + (h / 2)}; }
  bool contains(Point point) const { return point.x >= x && point.x < right() && point.y >= y && point.y < bottom(); }
  bool meets(Rect other) const {
    return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
  }
  Rect inset(float across, float down) const { return {x + across, y + down, w - (2 * across), h - (2 * down)}; }
  Rect inset(float margin) const { return inset(margin, margin); }
  Rect moved(Point by) const { return {x + by.x, y + by.y, w, h}; }
  Rect scaled(float factor) const { return around(centre(), w * factor, h * factor); }

  // Each gives a strip of at most that size, and keeps the rest.
  Rect cut_top(float size) {
    const Rect strip{x, y, w, std::clamp(size, 0.F, std::max(h, 0.F))};
    y += strip.h;
    h -= strip.h;
    return strip;
  }
  Rect cut_left(float size) {
    const Rect strip{x, y, std::clamp(size, 0.F, std::max(w, 0.F)), h};
    x += strip.w;
    w -= strip.w;
    return strip;
  }
  Rect cut_bottom(float size) {
    const float taken = std::clamp(size, 0.F, std::max(h, 0.F));
    h -= taken;
    return {x, bottom(), w, taken};
  }
  Rect cut_right(float size) {
    const float taken = std::clamp(size, 0.F, std::max(w, 0.F));
    w -= taken;
    return {right(), y, taken, h};
  }
};

struct Color {
  std::uint8_t red = 255;
  std::uint8_t green = 255;
  std::uint8_t blue = 255;
  std::uint8_t alpha = 255;

  static constexpr Color hex(std::uint32_t rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8), static_cast<std::uint8_t>(rgb)};
  }

  // These take a share from 0 to 1.
  Color faded(float opacity) const { return {red, green, blue, static_cast<std::uint8_t>(real(alpha) * opacity)}; }
  Color mixed(Color other, float share) const {
    const auto mix = [&](float from, float to) { return static_cast<std::uint8_t>(from + ((to - from) * share)); };
    return {mix(red, other.red), mix(green, other.green), mix(blue, other.blue), alpha};
  }
  Color darkened(float share) const { return mixed({0, 0, 0}, share); }
  Color lit(Color light) const {
    const auto tint = [](int own, int by) { return static_cast<std::uint8_t>(own * by / 255); };
    return {tint(red, light.red), tint(green, light.green), tint(blue, light.blue), alpha};
  }

  friend bool operator==(Color, Color) = default;
};

}  // namespace fray::sdl
