#include "fray/scene/panels.hpp"

namespace fray::sdl {
namespace {

void draw_number(Canvas& canvas, Rect area, std::string_view label, std::string_view value) {
  canvas.text(label, area.cut_top(14), {11}, theme::faint, Align::centre);
  canvas.text(value.empty() ? "–" : value, area, font_to_fit(canvas, value, theme::strong, area.w), theme::text,
              Align::centre);
}

void draw_combatant(const Frame& frame, Rect area, const ui::Combatant& side) {
  Canvas& canvas = frame.canvas;
  const ui::Fighter& fighter = side.fighter;
  draw_panel(canvas, area, theme::raised, fighter.is_foe ? theme::foe : theme::magic);
  area = area.inset(6, 4);
  Rect name = area.cut_top(18);
  draw_icon(canvas, name.cut_left(22).cut_left(16).cut_top(16), icon_of(frame, fighter));
  name.cut_right(canvas.text(side.fate, name, theme::label, fighter.is_foe ? theme::good : theme::bad, Align::right));
  canvas.text(fighter.name, name, font_to_fit(canvas, fighter.name, {13, Face::bold}, name.w), theme::text);
  Rect numbers = area.cut_bottom(32);
  if (area.h >= 15) draw_health(canvas, Rect::around(area.centre(), area.w, 15), fighter);
  draw_number(canvas, numbers.cut_left(numbers.w * 0.4F), "HP", side.hp);
  const float third = numbers.w / 3;
  draw_number(canvas, numbers.cut_left(third), "Deals", side.damage);
  draw_number(canvas, numbers.cut_left(third), "Hit", side.hit);
  draw_number(canvas, numbers, "Crit", side.critical);
}

}  // namespace

void draw_clash(const Frame& frame, Rect area, std::span<const ui::Combatant> sides) {
  const float width = area.w / real(sides.size());
  for (const ui::Combatant& side : sides) draw_combatant(frame, area.cut_left(width).inset(3, 0), side);
}

void draw_survey(Canvas& canvas, Rect area, const ui::Hud& hud) {
  canvas.fill(area.cut_left(1), theme::line);
  area = area.inset(10, 3);
  // The terrain keeps its place at the foot.
  Rect foot = area.cut_bottom(std::min(paragraph_height(canvas, hud.ground, theme::small, area.w), area.h * 0.6F));
  foot.h += 1;
  draw_paragraph(canvas, foot, hud.ground, theme::small, theme::good);
  area.h += 1;
  for (const client::Sentence& line : described(hud))
    draw_paragraph(canvas, area, line.text, theme::small, color_of(line.tone));
}

std::vector<client::Sentence> described(const ui::Hud& hud) {
  std::vector<client::Sentence> lines = hud.look;
  lines.insert(lines.begin() + (lines.empty() ? 0 : 1), hud.forecast.begin(), hud.forecast.end());
  return lines;
}

void draw_herald(Canvas& canvas, Rect area, const ui::Herald& herald) {
  const Color color = color_of(herald.title.tone);
  Rect band = Rect::around(area.centre(), area.w, herald.round.empty() ? 56 : 84);
  canvas.layer();
  canvas.fill(band, theme::night.mixed(color, 0.16F).faded(0.9F));
  canvas.fill(band.cut_top(2), color);
  canvas.fill(band.cut_bottom(2), color);
  if (!herald.round.empty())
    canvas.text(herald.round, band.cut_bottom(30).cut_top(20), theme::strong, theme::text, Align::centre);
  canvas.text(herald.title.text, band, theme::headline, color, Align::centre);
}

}  // namespace fray::sdl
