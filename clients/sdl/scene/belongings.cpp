#include <fmt/format.h>

#include "fray/scene/panels.hpp"

namespace fray::sdl {
namespace {

constexpr float row_height = 20;
constexpr float margin = 4;

// A row for each item of equipment, for each empty place, and for each pile.
struct Entry {
  const ui::Zone* zone;
  const ui::Slot* item = nullptr;
};

std::vector<Entry> entries_of(const ui::Hud& hud) {
  std::vector<Entry> entries;
  for (const ui::Zone& zone : hud.equipment) {
    if (zone.items.empty()) entries.push_back({&zone});
    for (const ui::Slot& item : zone.items) entries.push_back({&zone, &item});
  }
  for (const ui::Zone& pile : hud.piles | std::views::drop(piles_beside_hand(hud))) entries.push_back({&pile});
  return entries;
}

void draw_entry(const Frame& frame, Rect row, const Entry& entry) {
  Canvas& canvas = frame.canvas;
  if (frame.points_at(row)) canvas.fill(row, theme::raised);
  add_hotspot(frame, row, *entry.zone);
  row = row.inset(4, 0);
  const Rect label = row.cut_left(row.w * 0.3F);
  if (entry.item == nullptr || entry.item == entry.zone->items.data()) {
    canvas.text(entry.zone->title, label, font_to_fit(canvas, entry.zone->title, theme::small, label.w), theme::faint);
  }
  const Rect picture = Rect::around(row.cut_left(22).centre(), 16, 16);
  if (entry.item == nullptr) {
    canvas.text(entry.zone->count > 0 ? fmt::to_string(entry.zone->count) : "–", row, theme::small, theme::faint);
    return;
  }
  draw_icon(canvas, picture, {entry.item->glyph, color_of(entry.item->color), entry.item->sprite});
  canvas.text(entry.item->title, row, font_to_fit(canvas, entry.item->title, theme::small, row.w), theme::text);
}

}  // namespace

float belongings_height(const ui::Hud& hud) {
  const std::size_t rows = hud.variables.size() + entries_of(hud).size();
  return rows == 0 ? 0 : (real(rows) * row_height) + (2 * margin);
}

void draw_belongings(const Frame& frame, Rect area, const ui::Hud& hud) {
  area.cut_top(margin);
  for (const std::string& variable : hud.variables) {
    if (area.h >= row_height)
      frame.canvas.text(variable, area.cut_top(row_height).inset(4, 0), {12, Face::bold}, theme::gold);
  }
  for (const Entry& entry : entries_of(hud)) {
    if (area.h >= row_height) draw_entry(frame, area.cut_top(row_height), entry);
  }
}

}  // namespace fray::sdl
