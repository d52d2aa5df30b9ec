#include "fray/scene/panels.hpp"

namespace fray::sdl {
namespace {

using State = ui::Slot::State;

constexpr float name_height = 22;
constexpr float skill_height = 18;
constexpr float key_width = 12;
constexpr float gap = 4;

Color color_of(State state) {
  if (state == State::cancellable) return theme::gold;
  if (state == State::aiming) return theme::magic;
  if (state == State::held) return theme::good;
  return state == State::ready ? theme::text : theme::faint.darkened(0.2F);
}

bool is_listed(const ui::Fighter& hero) { return hero.alive && !hero.skills.empty(); }

// From the top left of a hero's list. Each skill has a line to itself, unless they must flow on like words.
std::vector<Rect> places_of(Canvas& canvas, float width, const ui::Fighter& hero, bool flows) {
  std::vector<Rect> places;
  Point next;
  for (const ui::Slot& skill : hero.skills) {
    const float needed = flows ? std::min(canvas.measure(skill.title, theme::small) + key_width + 5, width) : width;
    if (next.x + needed > width) next = {0, next.y + skill_height};
    places.push_back({next.x, next.y, needed, skill_height});
    next.x += needed;
  }
  return places;
}

float height_of(Canvas& canvas, float width, std::span<const ui::Fighter> heroes, bool flows) {
  float height = 0;
  for (const ui::Fighter& hero : heroes | std::views::filter(is_listed)) {
    height += name_height + places_of(canvas, width - 6, hero, flows).back().bottom() + (2 * gap);
  }
  return height;
}

void draw_skill(const Frame& frame, Rect row, const ui::Fighter& hero, int slot, bool flows) {
  const ui::Slot& skill = hero.skills[slot];
  Canvas& canvas = frame.canvas;
  if (skill.highlighted) canvas.fill(row, theme::raised);
  add_hotspot(frame, row, skill);
  const Rect key = row.cut_left(key_width);
  if (hero.selected) canvas.text(text_of(skill.key), key, theme::label, theme::gold, Align::centre);
  if (!flows) {
    draw_icon(canvas, Rect::around(row.cut_left(22).centre(), 16, 16),
              {skill.glyph, sdl::color_of(skill.color), skill.sprite});
    row.cut_right(canvas.text(skill.note, row.inset(4, 0), {11}, color_of(skill.state), Align::right) + 12);
  }
  canvas.text(skill.title, row, theme::small, color_of(skill.state));
}

}  // namespace

float least_party_skills_height(Canvas& canvas, float width, std::span<const ui::Fighter> heroes) {
  return height_of(canvas, width, heroes, true);
}

void draw_party_skills(const Frame& frame, Rect& area, std::span<const ui::Fighter> heroes) {
  Canvas& canvas = frame.canvas;
  const bool flows = height_of(canvas, area.w, heroes, false) > area.h;
  for (const ui::Fighter& hero : heroes | std::views::filter(is_listed)) {
    const float height = height_of(canvas, area.w, {&hero, 1}, flows) - gap;
    if (height > area.h) return;
    Rect card = area.cut_top(height);
    draw_panel(canvas, card, theme::panel, edge_of(hero));
    card = card.inset(3, 1);
    Rect name = card.cut_top(name_height);
    add_hotspot(frame, name, hero);
    draw_icon(canvas, Rect::around(name.cut_left(26).centre(), 16, 16), icon_of(frame, hero));
    canvas.text(hero.name, name, {13, Face::bold}, hero.acting ? theme::text : theme::faint);
    std::vector<Rect> places = places_of(canvas, card.w, hero, flows);
    for (int slot = 0; slot < std::ssize(places); ++slot)
      draw_skill(frame, places[slot].moved({card.x, card.y}), hero, slot, flows);
    area.cut_top(gap);
  }
}

}  // namespace fray::sdl
