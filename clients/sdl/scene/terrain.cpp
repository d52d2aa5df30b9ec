#include "fray/scene/terrain.hpp"

#include "fray/client/geometry.hpp"

namespace fray::sdl {
namespace {

using protocol::Cell;
using ui::Terrain;

// Below this many points a cell is a plain patch of colour, and equal neighbours are drawn as one.
constexpr float smallest_detailed_cell = 12;
constexpr Color remembered = Color::hex(0x464d73);
constexpr Color stone = Color::hex(0x566080);
constexpr Color ground = Color::hex(0x1d2130);
constexpr Color reach = Color::hex(0x5a9cff);
constexpr Color threatened_reach = Color::hex(0xb468ff);

Color light_on(Cell cell, const protocol::State& state, const ui::Board& board, Point lamp) {
  if (!state.fog) return {};
  if (!board.marks_at(cell).visible) return remembered;
  return Color::hex(0xfff6e4).mixed(Color::hex(0x9c94a0), std::min(length(point_of(cell) - lamp) / 9, 1.F));
}

Color patch_color(Terrain terrain, ui::Rgb own) {
  if (terrain == Terrain::floor) return ground;
  return terrain == Terrain::wall ? stone : color_of(own).darkened(0.4F);
}

void draw_plain(Canvas& canvas, Rect area, Terrain terrain, const protocol::State& state, Cell cell, Color light) {
  const auto [x, y] = cell;
  if (terrain == Terrain::wall) {
    canvas.fill(area, stone.darkened((x + y) % 2 == 0 ? 0 : 0.04F).lit(light));
    if (ui::terrain_at(state, {x, y - 1}) != Terrain::wall)
      canvas.fill(Rect(area).cut_top(area.h / 14), stone.mixed({}, 0.2F).lit(light));
    if (ui::terrain_at(state, {x, y + 1}) != Terrain::wall)
      canvas.fill(area.cut_bottom(area.h / 4), stone.darkened(0.42F).lit(light));
    return;
  }
  const ui::Glyph glyph = ui::glyph_at(state, cell);
  Color base = terrain == Terrain::water ? Color::hex(0x16335c) : ground;
  if (terrain == Terrain::own) base = ground.mixed(color_of(glyph.color), 0.22F);
  canvas.fill(area, base.mixed({}, (x + y) % 2 == 0 ? 0.025F : 0).lit(light));
  if (terrain == Terrain::floor) return canvas.fill(area.scaled(0.07F), stone.lit(light));
  canvas.glyph(glyph.text, area.scaled(0.9F), color_of(glyph.color).lit(light));
}

// By the characters of the map.
using Sprites = std::array<std::optional<int>, 256>;

Sprites sprites_of(const Canvas& canvas, const protocol::State& state) {
  Sprites sprites;
  if (!state.tileset) return sprites;
  for (const protocol::Terrain& own : state.terrain) {
    if (canvas.has_sprite(own.sprite)) sprites[static_cast<unsigned char>(own.glyph[0])] = own.sprite;
  }
  for (const auto& [character, sprite] : state.tileset->terrain) {
    if (canvas.has_sprite(sprite)) sprites[static_cast<unsigned char>(character[0])] = sprite;
  }
  return sprites;
}

void draw_patches(Canvas& canvas, const protocol::State& state, const ui::Board& board, const Camera& camera) {
  const auto [first, size] = camera.in_view();
  const auto look_of = [&](Cell cell) {
    return std::tuple(ui::terrain_at(state, cell), ui::glyph_at(state, cell).color,
                      !state.fog || board.marks_at(cell).visible);
  };
  for (int y = first[1]; y < first[1] + size[1]; ++y) {
    for (int x = first[0]; x < first[0] + size[0];) {
      const int start = x;
      const auto look = look_of({x, y});
      while (x < first[0] + size[0] && look_of({x, y}) == look) ++x;
      const auto [terrain, color, is_visible] = look;
      if (terrain == Terrain::none) continue;
      canvas.fill(camera.rect_of({real(start), real(y)}, {real(x - start), 1}),
                  patch_color(terrain, color).lit(is_visible ? Color{} : remembered));
    }
  }
}

void draw_mark(Canvas& canvas, Rect area, Color color, float opacity) {
  canvas.fill(area.inset(1), color.faded(opacity));
  canvas.outline(area.inset(1), color.faded(opacity * 1.5F));
}

// A wash with a line around the whole region, so that it reads as one shape and not by its colour alone.
void draw_threat(Canvas& canvas, Rect area, const ui::Board& board, Cell cell) {
  constexpr float edge = 2;
  const auto is_safe = [&](Cell way) { return !board.marks_at(client::plus(cell, way)).threat; };
  canvas.fill(area, theme::foe.faded(0.24F));
  if (is_safe({0, -1})) canvas.fill(Rect(area).cut_top(edge), theme::foe);
  if (is_safe({0, 1})) canvas.fill(Rect(area).cut_bottom(edge), theme::foe);
  if (is_safe({-1, 0})) canvas.fill(Rect(area).cut_left(edge), theme::foe);
  if (is_safe({1, 0})) canvas.fill(Rect(area).cut_right(edge), theme::foe);
}

void draw_marks_of_cell(Canvas& canvas, const ui::Board& board, const Camera& camera, int x, int y) {
  const ui::Marks marks = board.marks[board.index_of({x, y})];
  const auto area = [&] { return camera.rect_of({real(x), real(y)}); };
  if (marks.threat) draw_threat(canvas, area(), board, {x, y});
  if (marks.foe_reach) draw_mark(canvas, area().inset(2), theme::foe, 0.3F);
  if (marks.reach) draw_mark(canvas, area().inset(1), marks.threat ? threatened_reach : reach, 0.45F);
  if (marks.prey) draw_mark(canvas, area(), theme::foe, 0.6F);
  if (marks.range && !marks.area) draw_mark(canvas, area(), theme::magic, 0.16F);
  if (marks.friendly_windup) draw_mark(canvas, area(), theme::good, 0.22F);
  if (marks.danger) draw_mark(canvas, area(), theme::bad, 0.34F);
  if (marks.area) draw_mark(canvas, area(), theme::gold, 0.4F);
  if (marks.path && marks.reach) canvas.shape(Shape::disc, area().scaled(0.36F), theme::night.faded(0.7F));
  if (marks.path) canvas.shape(Shape::disc, area().scaled(0.24F), theme::text.faded(marks.reach ? 1 : 0.7F));
  if (marks.pinged) {
    draw_mark(canvas, area(), theme::ping, 0.3F);
    canvas.shape(Shape::ring, area().scaled(1.5F), theme::ping);
  }
  if (marks.destination) canvas.shape(Shape::ring, area().scaled(0.6F), theme::gold);
}

}  // namespace

void draw_terrain(Canvas& canvas, const protocol::State& state, const ui::Board& board, const Camera& camera,
                  Point lamp) {
  if (camera.cell_size() < smallest_detailed_cell) return draw_patches(canvas, state, board, camera);
  const Sprites sprites = sprites_of(canvas, state);
  const std::optional<int> floor = sprites['.'];
  const auto [first, size] = camera.in_view();
  for (int y = first[1]; y < first[1] + size[1]; ++y) {
    for (int x = first[0]; x < first[0] + size[0]; ++x) {
      const Terrain terrain = ui::terrain_at(state, {x, y});
      if (terrain == Terrain::none) continue;
      const Rect area = camera.rect_of({real(x), real(y)});
      const Color light = light_on({x, y}, state, board, lamp);
      const std::optional<int> sprite = sprites[static_cast<unsigned char>(state.map[y][x])];
      if (!sprite) {
        draw_plain(canvas, area, terrain, state, {x, y}, light);
        continue;
      }
      if (floor && terrain != Terrain::floor) canvas.sprite(*floor, area, light);
      canvas.sprite(*sprite, area, light);
    }
  }
}

void draw_marks(Canvas& canvas, const ui::Board& board, const Camera& camera) {
  const auto [first, size] = camera.in_view();
  for (int y = first[1]; y < first[1] + size[1]; ++y) {
    for (int x = first[0]; x < first[0] + size[0]; ++x) {
      draw_marks_of_cell(canvas, board, camera, x, y);
    }
  }
}

}  // namespace fray::sdl
