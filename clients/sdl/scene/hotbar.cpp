#include <fmt/format.h>

#include "fray/scene/panels.hpp"

namespace fray::sdl {
namespace {

using State = ui::Slot::State;

constexpr float widest_slot = 170;
constexpr float narrowest_titled_slot = 104;
constexpr float icon_slot = 50;
constexpr float gap = 6;

Color edge_of(State state) {
  if (state == State::cancellable) return theme::gold;
  if (state == State::aiming) return theme::magic;
  return state == State::held ? theme::good : theme::line;
}

void draw_slot(const Frame& frame, Rect area, const ui::Slot& slot) {
  Canvas& canvas = frame.canvas;
  const bool is_dim = slot.state == State::unavailable || slot.state == State::spent;
  const bool is_cooling = slot.cooldown > 0 && slot.state != State::cancellable && slot.state != State::held;
  const Color edge = edge_of(slot.state);
  const Color inside = is_dim ? theme::panel : theme::raised.mixed(edge, frame.points_at(area) ? 0.4F : 0.16F);
  draw_panel(canvas, area, inside, edge);
  if (slot.key != 0) frame.hotspots.add({area, [&app = frame.app, key = slot.key](Point) { app.press(key); }});

  Rect rest = area.inset(4);
  const Rect picture = Rect::around(rest.cut_left(std::min(rest.w, icon_slot - 8)).centre() + Point{3, 0}, 32, 32);
  const Icon icon{slot.glyph, color_of(slot.color), slot.sprite};
  const bool is_titled = area.w >= narrowest_titled_slot;
  if (is_cooling && !is_titled) {
    canvas.text(fmt::to_string(slot.cooldown), picture.inset(-8, 0), theme::large, theme::text, Align::centre);
  } else {
    draw_icon(canvas, canvas.has_sprite(slot.sprite) ? picture : picture.inset(2), icon,
              is_dim ? Color::hex(0x666677) : Color{});
  }
  canvas.text(text_of(slot.key), {area.x + 4, area.y + 3, 14, 12}, theme::label, is_dim ? theme::faint : theme::gold);
  if (!is_titled) {
    if (canvas.measure(slot.cost, theme::label) < area.w - 8) {
      canvas.text(slot.cost, area.inset(4).cut_bottom(10), theme::label, theme::text, Align::right);
    }
    return;
  }
  rest.cut_left(3);
  rest = rest.inset(0, 3);
  canvas.text(slot.title, rest.cut_top(rest.h / 2), {12, Face::bold}, is_dim ? theme::faint : theme::text);
  canvas.text(slot.note, rest, {11}, is_cooling || slot.state == State::cancellable ? theme::gold : theme::faint);
}

}  // namespace

void draw_hotbar(const Frame& frame, Rect area, const ui::Hud& hud) {
  const auto has_key = [](const ui::Slot& slot) { return slot.key != 0; };
  const float skills = real(hud.skills.size());
  const float items = real(std::ranges::count_if(hud.items, has_key));
  // Items lose their titles before skills do.
  float item_width = std::min(area.w / (skills + items), widest_slot + gap);
  if (item_width < 150) item_width = std::min(item_width, icon_slot + gap);
  float skill_width = std::min((area.w - (items * item_width)) / std::max(skills, 1.F), widest_slot + gap);
  if (skill_width < narrowest_titled_slot + gap) skill_width = std::min(skill_width, icon_slot + gap);

  std::optional<std::pair<Rect, const ui::Slot*>> pointed;
  const auto place = [&](Rect box, const ui::Slot& slot) {
    box.cut_right(gap);
    draw_slot(frame, box, slot);
    if (frame.points_at(box)) pointed = {box, &slot};
  };
  for (const ui::Slot& skill : hud.skills) place(area.cut_left(skill_width), skill);
  area.cut_left(area.w - (items * item_width));
  for (const ui::Slot& item : hud.items | std::views::filter(has_key)) place(area.cut_left(item_width), item);
  if (!pointed) return;
  const ui::Slot& slot = *pointed->second;
  draw_tooltip(frame.canvas, pointed->first, std::array<client::Sentence, 2>{{{slot.title}, {slot.description}}});
}

}  // namespace fray::sdl
