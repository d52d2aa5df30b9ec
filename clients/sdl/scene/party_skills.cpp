#include "fray/scene/panels.hpp"

namespace fray::sdl {
namespace {

using State = ui::Slot::State;

constexpr float name_height = 22;
constexpr float skill_height = 18;

Color color_of(State state) {
  if (state == State::cancellable) return theme::gold;
  if (state == State::aiming) return theme::magic;
  return state == State::ready ? theme::text : theme::faint.darkened(0.2F);
}

void draw_skill(const Frame& frame, Rect row, const ui::Fighter& hero, int slot) {
  const ui::Slot& skill = hero.skills[slot];
  Canvas& canvas = frame.canvas;
  if (frame.points_at(row)) canvas.fill(row, theme::raised);
  frame.hotspots.add({row, [&app = frame.app, id = hero.id, slot](Point) { app.cast(id, slot); }});
  row.cut_left(26);
  if (hero.selected) canvas.text(text_of(skill.key), Rect(row).moved({-16, 0}), theme::label, theme::gold);
  row.cut_right(canvas.text(skill.note, row.inset(4, 0), {11}, color_of(skill.state), Align::right) + 12);
  canvas.text(skill.title, row, theme::small, color_of(skill.state));
}

}  // namespace

void draw_party_skills(const Frame& frame, Rect& area, std::span<const ui::Fighter> heroes) {
  Canvas& canvas = frame.canvas;
  const auto height_of = [](const ui::Fighter& hero) {
    return name_height + (real(hero.skills.size()) * skill_height);
  };
  for (const ui::Fighter& hero : heroes) {
    if (hero.skills.empty() || !hero.alive) continue;
    if (height_of(hero) > area.h) return;
    Rect card = area.cut_top(height_of(hero) + 4);
    draw_panel(canvas, card, theme::panel, edge_of(hero));
    card = card.inset(3, 1);
    Rect name = card.cut_top(name_height);
    add_hotspot(frame, name, hero);
    draw_icon(canvas, Rect::around(name.cut_left(26).centre(), 16, 16), icon_of(frame, hero));
    canvas.text(hero.name, name, {13, Face::bold}, hero.acting ? theme::text : theme::faint);
    for (int slot = 0; slot < std::ssize(hero.skills); ++slot)
      draw_skill(frame, card.cut_top(skill_height), hero, slot);
    area.cut_top(4);
  }
}

}  // namespace fray::sdl
