#include "fray/scene/panels.hpp"

namespace fray::sdl {
namespace {

using State = ui::Slot::State;

constexpr float widest_slot = 176;
constexpr float gap = 6;

struct SlotSize {
  float height;
  float picture;
  Font title;

  // All but the words.
  float margins() const { return picture + 22; }
};

constexpr SlotSize large_slot{50, 32, {12, Face::bold}};
constexpr SlotSize small_slot{32, 16, {11, Face::bold}};

// One row of large slots if every title fits in it, and otherwise as many rows of small ones as it takes.
struct Grid {
  Grid(Canvas& canvas, float room, const ui::Hud& hud) {
    for (const ui::Slot& skill : hud.skills) slots.push_back(&skill);
    for (const ui::Slot& item : hud.items) {
      if (item.key != 0) slots.push_back(&item);
    }
    if (slots.empty()) return;
    const auto needed = [&] {
      float widest = 0;
      for (const ui::Slot* slot : slots) widest = std::max(widest, canvas.measure(slot->title, size.title));
      return std::min(widest + size.margins() + gap + 1, widest_slot);
    };
    if (needed() * real(slots.size()) > room) size = small_slot;
    const auto most_columns = std::max<std::size_t>(static_cast<std::size_t>(room / needed()), 1);
    rows = (slots.size() + most_columns - 1) / most_columns;
    columns = (slots.size() + rows - 1) / rows;
    width = std::min(room / real(columns), widest_slot);
  }

  std::vector<const ui::Slot*> slots;
  SlotSize size = large_slot;
  std::size_t rows = 0;
  std::size_t columns = 0;
  float width = 0;
};

Color edge_of(State state) {
  if (state == State::cancellable) return theme::gold;
  if (state == State::aiming) return theme::magic;
  return state == State::held ? theme::good : theme::line;
}

void draw_slot(const Frame& frame, Rect area, const ui::Slot& slot, const SlotSize& size) {
  Canvas& canvas = frame.canvas;
  const bool is_dim = slot.state == State::unavailable || slot.state == State::spent;
  const bool is_cooling = slot.cooldown > 0 && slot.state != State::cancellable && slot.state != State::held;
  const Color edge = edge_of(slot.state);
  const Color inside = is_dim ? theme::panel : theme::raised.mixed(edge, slot.highlighted ? 0.4F : 0.16F);
  draw_panel(canvas, area, inside, edge);
  add_hotspot(frame, area, slot);

  Rect rest = area.inset(3, std::max((area.h - 36) / 2, 2.F));
  canvas.text(text_of(slot.key), {area.x + 4, area.y + 3, 14, 12}, theme::label, is_dim ? theme::faint : theme::gold);
  rest.cut_left(8);
  const Rect picture = Rect::around(rest.cut_left(size.picture + 6).centre(), size.picture, size.picture);
  draw_icon(canvas, picture, {slot.glyph, color_of(slot.color), slot.sprite}, is_dim ? Color::hex(0x666677) : Color{});
  canvas.text(slot.title, rest.cut_top(rest.h / 2), size.title, is_dim ? theme::faint : theme::text);
  canvas.text(slot.note, rest, font_to_fit(canvas, slot.note, {11}, rest.w),
              is_cooling || slot.state == State::cancellable ? theme::gold : theme::faint);
}

}  // namespace

float hotbar_height(Canvas& canvas, float width, const ui::Hud& hud) {
  const Grid grid(canvas, width, hud);
  return std::max((real(grid.rows) * (grid.size.height + 3)) - 3, 0.F);
}

std::optional<Rect> draw_hotbar(const Frame& frame, Rect area, const ui::Hud& hud) {
  const Grid grid(frame.canvas, area.w, hud);
  std::optional<Rect> highlighted;
  for (std::size_t index = 0; index < grid.slots.size(); ++index) {
    const std::size_t row = index / grid.columns;
    const Rect box{area.x + (real(index % grid.columns) * grid.width), area.y + (real(row) * (grid.size.height + 3)),
                   grid.width - gap, grid.size.height};
    draw_slot(frame, box, *grid.slots[index], grid.size);
    if (grid.slots[index]->highlighted) highlighted = box;
  }
  return highlighted;
}

}  // namespace fray::sdl
