#pragma once

#include <span>

#include "fray/gfx/atlas.hpp"

namespace fray::sdl {

struct Font {
  float size = 14;
  Face face = Face::regular;
};

enum class Align : std::uint8_t { left, centre, right };

// Laid out as SDL_Vertex is.
struct Vertex {
  Point at;
  Color color;
  Point source;
};

// Where quads take their pixels from. Within a layer they are drawn in this order.
enum class Sheet : std::uint8_t { none, tileset, atlas };

struct Layer {
  // In pixels.
  Rect clip;
  // Four vertices a quad, for each sheet.
  std::array<std::vector<Vertex>, 3> quads;
};

// Gathers a frame as quads, for a Window to draw with at most three calls a layer. It needs no display.
class Canvas {
 public:
  Canvas(Fonts& fonts, int atlas_side) : fonts_(fonts), atlas_(fonts, atlas_side) {}

  // `scale` is pixels to a point.
  void begin(Point size_pixels, float scale);
  Rect bounds() const { return bounds_; }
  float scale() const { return scale_; }
  // What follows covers all that came before. Within a layer, sprites cover fills, and text and shapes cover both.
  void layer(Rect clip);
  void layer() { layer(bounds_); }

  void fill(Rect area, Color color) { gradient(area, color, color); }
  void gradient(Rect area, Color top, Color bottom);
  void outline(Rect area, Color color, float width = 1);
  void shape(Shape shape, Rect area, Color color);
  // One character, in the middle of `area` and about as high.
  void glyph(std::string_view character, Rect area, Color color);

  void use_tileset(int columns, int rows) { tileset_ = {columns, rows}; }
  bool has_sprite(std::optional<int> sprite) const {
    return sprite && *sprite >= 0 && *sprite < tileset_[0] * tileset_[1];
  }
  void sprite(int sprite, Rect area, Color light = {});

  // One line, halfway down `area` and cut with an ellipsis if it is too wide. Returns its width.
  float text(std::string_view text, Rect area, Font font, Color color, Align align = Align::left);
  float measure(std::string_view text, Font font);
  std::vector<std::string_view> wrap(std::string_view text, Font font, float width);

  std::span<const Layer> layers() const { return {layers_.data(), layer_count_}; }
  Atlas& atlas() { return atlas_; }

 private:
  Rect to_pixels(Rect area) const { return {area.x * scale_, area.y * scale_, area.w * scale_, area.h * scale_}; }
  Rect to_whole_pixels(Rect area) const;
  int pixels_of(Font font) const { return static_cast<int>(std::lround(font.size * scale_)); }
  void add(Sheet sheet, Rect pixels, Rect source, Color top, Color bottom);
  float advance_of(std::string_view piece, Font font) {
    return atlas_.text(piece, font.face, pixels_of(font)).advance / scale_;
  }
  // How much of `text` fits. It ends between words, unless `splits_words` or the first word is too wide.
  std::size_t bytes_within(std::string_view text, Font font, float width, bool splits_words);

  Fonts& fonts_;
  Atlas atlas_;
  Rect bounds_;
  float scale_ = 1;
  std::array<int, 2> tileset_{};
  // Kept from frame to frame, for their memory.
  std::vector<Layer> layers_;
  std::size_t layer_count_ = 0;
};

}  // namespace fray::sdl
