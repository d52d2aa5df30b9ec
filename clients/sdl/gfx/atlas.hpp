#pragma once

#include <array>
#include <optional>
#include <unordered_map>
#include <utility>

#include "fray/gfx/fonts.hpp"

namespace fray::sdl {

enum class Shape : std::uint8_t { disc, ring, glow };

// Something in the atlas. Lengths are in pixels.
struct Stamp {
  // In shares of the atlas's side.
  Rect source;
  // From the pen on the baseline.
  Rect ink;
  float advance = 0;
};

// One image for all text and shapes, so that any number of them is one draw call. It is filled as they are first used.
class Atlas {
 public:
  Atlas(Fonts& fonts, int side);

  // Valid until `make_room`. What does not fit is blank, and the atlas is then full.
  const Stamp& text(std::string_view piece, Face face, int pixels);
  const Stamp& shape(Shape shape) const { return shapes_[static_cast<int>(shape)]; }

  bool is_full() const { return full_; }
  // Between frames: starts afresh if it is full.
  void make_room();

  const Image& image() const { return image_; }
  // The first row that has changed since the last call, and the one after the last.
  std::pair<int, int> take_changed_rows() { return std::exchange(changed_, {image_.height, 0}); }

 private:
  struct Shelf {
    int top = 0;
    int height = 0;
    int used = 0;
  };

  void clear();
  std::optional<Rect> add(const Image& picture);

  Fonts& fonts_;
  Image image_;
  std::vector<Shelf> shelves_;
  std::unordered_map<std::string, Stamp> stamps_;
  std::string key_;
  std::array<Stamp, 3> shapes_;
  std::pair<int, int> changed_;
  bool full_ = false;
};

}  // namespace fray::sdl
