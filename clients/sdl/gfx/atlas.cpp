#include "fray/gfx/atlas.hpp"

namespace fray::sdl {
namespace {

constexpr int shape_side = 96;
// Keeps a neighbour out of what is sampled.
constexpr int gap = 2;
constexpr int shelf_step = 8;
constexpr Color clear_white{255, 255, 255, 0};

// `distance` is 0 at the centre and 1 at the rim.
float opacity_of(Shape shape, float distance) {
  constexpr float edge = shape_side / 5.F;
  const float inside = std::clamp((1 - distance) * edge, 0.F, 1.F);
  if (shape == Shape::disc) return inside;
  if (shape == Shape::ring) return inside * std::clamp((distance - 0.82F) * edge, 0.F, 1.F);
  return distance < 1 ? (1 - distance) * (1 - distance) * (1 + distance) : 0;
}

Image picture_of(Shape shape) {
  Image picture{shape_side, shape_side};
  constexpr float radius = shape_side / 2.F;
  for (int y = 0; y < shape_side; ++y) {
    for (int x = 0; x < shape_side; ++x) {
      const float distance = length({real(x) + 0.5F - radius, real(y) + 0.5F - radius}) / radius;
      picture.pixels.push_back(Color{}.faded(opacity_of(shape, distance)));
    }
  }
  return picture;
}

}  // namespace

Atlas::Atlas(Fonts& fonts, int side) : fonts_(fonts), image_{side, side} { clear(); }

void Atlas::clear() {
  image_.pixels.assign(static_cast<std::size_t>(image_.width) * image_.height, clear_white);
  changed_ = {0, image_.height};
  shelves_.clear();
  stamps_.clear();
  full_ = false;
  for (const Shape shape : {Shape::disc, Shape::ring, Shape::glow}) {
    shapes_[static_cast<int>(shape)].source = add(picture_of(shape)).value();
  }
}

void Atlas::make_room() {
  if (full_) clear();
}

std::optional<Rect> Atlas::add(const Image& picture) {
  const int height = (picture.height + gap + shelf_step - 1) / shelf_step * shelf_step;
  const int width = picture.width + gap;
  if (width > image_.width) return {};
  auto shelf = std::ranges::find_if(
      shelves_, [&](const Shelf& one) { return one.height == height && one.used + width <= image_.width; });
  if (shelf == shelves_.end()) {
    const int top = shelves_.empty() ? 0 : shelves_.back().top + shelves_.back().height;
    if (top + height > image_.height) {
      full_ = true;
      return {};
    }
    shelf = shelves_.insert(shelf, {top, height});
  }
  const int left = std::exchange(shelf->used, shelf->used + width) + 1;
  const int top = shelf->top + 1;
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      if (picture.at(x, y).alpha > 0) image_.at(left + x, top + y) = picture.at(x, y);
    }
  }
  changed_ = {std::min(changed_.first, top), std::max(changed_.second, top + picture.height)};
  const float side = real(image_.width);
  return Rect{real(left) / side, real(top) / side, real(picture.width) / side, real(picture.height) / side};
}

const Stamp& Atlas::text(std::string_view piece, Face face, int pixels) {
  key_.assign({static_cast<char>(face), static_cast<char>(pixels), static_cast<char>(pixels >> 8)}).append(piece);
  const auto [place, is_new] = stamps_.try_emplace(key_);
  Stamp& stamp = place->second;
  if (!is_new) return stamp;
  const auto [picture, offset, advance, zoom] = fonts_.render(piece, face, pixels);
  stamp.advance = advance;
  if (const auto source = add(picture)) {
    stamp.source = *source;
    stamp.ink = {offset.x, offset.y, real(picture.width) * zoom, real(picture.height) * zoom};
  }
  return stamp;
}

}  // namespace fray::sdl
