#include "fray/gfx/canvas.hpp"

namespace fray::sdl {
namespace {

// Larger glyphs are stretched, and sizes come in steps, so that zooming does not fill the atlas.
int glyph_pixels(float wanted) {
  const int pixels = static_cast<int>(std::clamp(wanted, 8.F, 160.F));
  const int step = pixels < 32 ? 2 : 8;
  return (pixels + step - 1) / step * step;
}

}  // namespace

void Canvas::begin(Point size_pixels, float scale) {
  scale_ = scale;
  bounds_ = {0, 0, size_pixels.x / scale, size_pixels.y / scale};
  layer_count_ = 0;
  atlas_.make_room();
  layer();
}

void Canvas::layer(Rect clip) {
  if (layer_count_ == layers_.size()) layers_.emplace_back();
  Layer& layer = layers_[layer_count_++];
  layer.clip = to_whole_pixels(clip);
  for (auto& quads : layer.quads) quads.clear();
}

// Each edge is rounded by itself, so that neighbours leave no seam.
Rect Canvas::to_whole_pixels(Rect area) const {
  const auto snap = [&](float points) { return std::floor((points * scale_) + 0.5F); };
  const Point corner{snap(area.x), snap(area.y)};
  return {corner.x, corner.y, snap(area.right()) - corner.x, snap(area.bottom()) - corner.y};
}

void Canvas::add(Sheet sheet, Rect pixels, Rect source, Color top, Color bottom) {
  Layer& layer = layers_[layer_count_ - 1];
  if (pixels.w <= 0 || pixels.h <= 0 || !pixels.meets(layer.clip)) return;
  std::vector<Vertex>& quads = layer.quads[static_cast<int>(sheet)];
  const std::array<Vertex, 4> corners{{{{pixels.x, pixels.y}, top, {source.x, source.y}},
                                       {{pixels.right(), pixels.y}, top, {source.right(), source.y}},
                                       {{pixels.right(), pixels.bottom()}, bottom, {source.right(), source.bottom()}},
                                       {{pixels.x, pixels.bottom()}, bottom, {source.x, source.bottom()}}}};
  quads.insert(quads.end(), corners.begin(), corners.end());
}

void Canvas::gradient(Rect area, Color top, Color bottom) { add(Sheet::none, to_whole_pixels(area), {}, top, bottom); }

void Canvas::outline(Rect area, Color color, float width) {
  fill(area.cut_top(width), color);
  fill(area.cut_bottom(width), color);
  fill(area.cut_left(width), color);
  fill(area.cut_right(width), color);
}

void Canvas::shape(Shape shape, Rect area, Color color) {
  add(Sheet::atlas, to_pixels(area), atlas_.shape(shape).source, color, color);
}

void Canvas::glyph(std::string_view character, Rect area, Color color) {
  if (character.empty()) return;
  const Rect box = to_pixels(area);
  const float wanted = std::min(box.w, box.h);
  const int pixels = glyph_pixels(wanted);
  const Stamp& stamp = atlas_.text(character, Face::glyph, pixels);
  const float zoom = wanted / std::max({real(pixels), stamp.ink.w, stamp.ink.h});
  add(Sheet::atlas, Rect::around(box.centre(), stamp.ink.w * zoom, stamp.ink.h * zoom), stamp.source, color, color);
}

void Canvas::sprite(int sprite, Rect area, Color light) {
  const auto [columns, rows] = tileset_;
  const int column = sprite % columns;
  const int row = sprite / columns;
  // From both edges, since a sum may be rounded past 1, and SDL then drops the layer's every sprite.
  const Point first{real(column) / real(columns), real(row) / real(rows)};
  const Point last{real(column + 1) / real(columns), real(row + 1) / real(rows)};
  add(Sheet::tileset, to_whole_pixels(area), {first.x, first.y, last.x - first.x, last.y - first.y}, light, light);
}

}  // namespace fray::sdl
