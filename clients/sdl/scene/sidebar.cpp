#include <fmt/format.h>

#include "fray/scene/panels.hpp"

namespace fray::sdl {
namespace {

constexpr float card_height = 44;
constexpr float row_height = 22;
constexpr float status_height = 17;
constexpr float gauge_height = 22;
constexpr float gap = 4;

// A fighter gets a card if there is room, and otherwise a row, which has no room for others' statuses.
std::vector<client::Sentence> notes_on(const ui::Fighter& fighter, bool as_row) {
  std::vector<client::Sentence> notes = fighter.variables;
  if (!as_row || fighter.selected) notes.insert(notes.end(), fighter.statuses.begin(), fighter.statuses.end());
  return notes;
}

float height_of(const ui::Fighter& fighter, bool as_row) {
  return (as_row ? row_height + 2 : card_height + gap) + (notes_on(fighter, as_row).empty() ? 0 : status_height);
}

float height_of(std::span<const ui::Fighter> fighters, bool as_rows) {
  float height = 0;
  for (const ui::Fighter& fighter : fighters) height += height_of(fighter, as_rows);
  return height;
}

void draw_notes(Canvas& canvas, Rect area, std::span<const client::Sentence> notes, Font font) {
  for (const client::Sentence& note : notes) {
    if (area.w < 24) return;
    area.cut_left(canvas.text(note.text, area, font, color_of(note.tone)) + 8);
  }
}

void draw_name(Canvas& canvas, Rect area, const ui::Fighter& fighter) {
  const Font font = font_to_fit(canvas, fighter.name, {13, Face::bold}, area.w);
  area.cut_left(canvas.text(fighter.name, area, font, fighter.alive && !fighter.done ? theme::text : theme::faint) + 8);
  draw_notes(canvas, area, fighter.whereabouts, {11});
}

void draw_card(const Frame& frame, Rect card, const ui::Fighter& fighter) {
  Canvas& canvas = frame.canvas;
  Rect rest = card.inset(6);
  draw_icon(canvas, rest.cut_left(40).cut_left(32).cut_top(32), icon_of(frame, fighter));
  Rect name = rest.cut_top(15);
  if (fighter.acting) canvas.shape(Shape::disc, Rect::around(name.cut_right(12).centre(), 7, 7), theme::gold);
  if (fighter.done) draw_done_mark(canvas, name.cut_right(15));
  draw_name(canvas, name, fighter);
  rest.cut_top(2);
  draw_health(canvas, rest.cut_top(15), fighter);
  rest.cut_top(3);
  draw_notes(canvas, rest, notes_on(fighter, false), theme::small);
}

void draw_row(const Frame& frame, Rect card, const ui::Fighter& fighter) {
  Canvas& canvas = frame.canvas;
  Rect row = card.cut_top(row_height).inset(3);
  draw_icon(canvas, row.cut_left(21).cut_left(16), icon_of(frame, fighter));
  draw_health(canvas, row.cut_right(84), fighter);
  if (fighter.done) draw_done_mark(canvas, row.cut_right(20).cut_left(16));
  draw_name(canvas, row, fighter);
  draw_notes(canvas, card.inset(24, 0), notes_on(fighter, true), theme::small);
}

void draw_gauges(Canvas& canvas, Rect& area, std::span<const ui::Gauge> gauges) {
  constexpr std::array colors{theme::magic, Color::hex(0xb48cf2), theme::gold};
  for (std::size_t index = 0; index < gauges.size() && area.h >= gauge_height; ++index) {
    draw_gauge(canvas, area.cut_top(gauge_height).cut_top(gauge_height - 3), gauges[index],
               colors[index % colors.size()]);
  }
}

// The gauges go under the card of the selected fighter, whose they are.
void draw_cards(const Frame& frame, Rect& area, std::span<const ui::Fighter> fighters,
                std::span<const ui::Gauge> gauges, float most_height) {
  const float end = std::min(area.y + most_height, area.bottom()) + 0.5F;
  const bool has_gauges = std::ranges::any_of(fighters, &ui::Fighter::selected);
  const float gauges_height = has_gauges ? real(gauges.size()) * gauge_height : 0;
  const bool as_rows = area.y + height_of(fighters, false) + gauges_height > end;
  for (std::size_t index = 0; index < fighters.size(); ++index) {
    const ui::Fighter& fighter = fighters[index];
    const float height = height_of(fighter, as_rows);
    if (area.y + height + (index + 1 < fighters.size() ? status_height : 0) > end) {
      if (area.y + status_height > end) return;
      frame.canvas.text(fmt::format("+{}", fighters.size() - index), area.cut_top(status_height), theme::label,
                        theme::faint, Align::centre);
      return;
    }
    const Rect card = area.cut_top(height).cut_top(height - (as_rows ? 2 : gap));
    draw_panel(frame.canvas, card, fighter.alive ? theme::raised : theme::panel, edge_of(fighter));
    add_hotspot(frame, card, fighter);
    if (as_rows) {
      draw_row(frame, card, fighter);
    } else {
      draw_card(frame, card, fighter);
    }
    if (fighter.selected) draw_gauges(frame.canvas, area, gauges);
  }
}

void draw_pools(Canvas& canvas, Rect& area, const ui::Hud& hud) {
  for (const ui::Pool& pool : hud.pools) {
    draw_gauge(canvas, area.cut_top(gauge_height).cut_top(gauge_height - 3), pool.hp,
               pool.friendly ? theme::good : theme::bad);
  }
}

}  // namespace

void draw_sidebar(const Frame& frame, Rect area, const ui::Hud& hud, bool lists_fighters) {
  Canvas& canvas = frame.canvas;
  canvas.fill(area, theme::panel);
  canvas.fill(area.cut_left(1), theme::line);
  area = area.inset(8);
  // The ledger keeps its place at the bottom, however the lists above it change.
  const float gauges_height = real(hud.gauges.size()) * gauge_height;
  const float heroes_height = gauges_height + (lists_fighters ? height_of(hud.friends, true)
                                                              : least_party_skills_height(canvas, area.w, hud.friends));
  const float most_for_ledgers =
      std::clamp(area.h - heroes_height, area.h * 0.25F, area.h * (lists_fighters ? 0.5F : 0.8F));
  draw_ledgers(frame, area.cut_bottom(std::min(ledgers_height(canvas, area.w, hud), most_for_ledgers)), hud);
  if (lists_fighters) {
    draw_pools(canvas, area, hud);
    draw_cards(frame, area, hud.friends, hud.gauges, std::max(heroes_height, gauges_height + (area.h * 0.5F)));
  } else {
    draw_gauges(canvas, area, hud.gauges);
  }
  for (const std::string& order : hud.orders) {
    if (area.h >= theme::line_height)
      canvas.text("» " + order, area.cut_top(theme::line_height), theme::small, theme::gold);
  }
  // A lone fighter's skills are in the hotbar too, so their list can give way to its bench.
  const bool is_alone = !lists_fighters && hud.friends.size() == 1 && !hud.bench.empty();
  if (!hud.bench.empty() && area.h >= 2 * row_height) {
    draw_heading(canvas, area, "BENCH");
    draw_cards(frame, area, hud.bench, {}, is_alone ? area.h - belongings_height(hud) : area.h / 2);
  }
  // The foes in sight, or the party's skills, matter more.
  const float foes_height =
      hud.foes.empty() || is_alone ? 0 : std::min(card_height + height_of(hud.foes, true), area.h);
  const float room = area.h - (lists_fighters || is_alone ? foes_height : heroes_height - gauges_height);
  draw_belongings(frame, area.cut_top(std::min(belongings_height(hud), room)), hud);
  if (!lists_fighters) return draw_party_skills(frame, area, hud.friends);
  if (hud.foes.empty() || area.h < card_height) return;
  draw_heading(canvas, area, "IN SIGHT");
  draw_cards(frame, area, hud.foes, hud.gauges, area.h);
}

}  // namespace fray::sdl
