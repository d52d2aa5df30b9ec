#include <fmt/format.h>

#include "fray/scene/panels.hpp"

namespace fray::sdl {
namespace {

constexpr float card_height = 44;
constexpr float status_height = 17;
constexpr float gauge_height = 22;
constexpr float gap = 4;

float height_of(const ui::Fighter& fighter) {
  return card_height + (fighter.statuses.empty() ? 0 : status_height) + gap;
}

void draw_card(const Frame& frame, Rect card, const ui::Fighter& fighter) {
  Canvas& canvas = frame.canvas;
  draw_panel(canvas, card, fighter.alive ? theme::raised : theme::panel, edge_of(fighter));
  add_hotspot(frame, card, fighter);
  Rect rest = card.inset(6);
  draw_icon(canvas, rest.cut_left(40).cut_left(32).cut_top(32), icon_of(frame, fighter));
  Rect name = rest.cut_top(15);
  if (fighter.acting) canvas.shape(Shape::disc, Rect::around(name.cut_right(12).centre(), 7, 7), theme::gold);
  canvas.text(fighter.name, name, {13, Face::bold}, fighter.alive ? theme::text : theme::faint);
  rest.cut_top(2);
  draw_health(canvas, rest.cut_top(15), fighter);
  rest.cut_top(3);
  for (const client::Sentence& status : fighter.statuses) {
    rest.cut_left(canvas.text(status.text, rest, theme::small, color_of(status.tone)) + 10);
  }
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
  const float end = std::min(area.y + most_height, area.bottom());
  for (std::size_t index = 0; index < fighters.size(); ++index) {
    const float height = height_of(fighters[index]);
    if (area.y + height + (index + 1 < fighters.size() ? status_height : 0) > end) {
      if (area.y + status_height > end) return;
      frame.canvas.text(fmt::format("+{}", fighters.size() - index), area.cut_top(status_height), theme::label,
                        theme::faint, Align::centre);
      return;
    }
    draw_card(frame, area.cut_top(height).cut_top(height - gap), fighters[index]);
    if (fighters[index].selected) draw_gauges(frame.canvas, area, gauges);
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
  draw_ledgers(frame, area.cut_bottom(std::min(ledgers_height(hud), area.h * (lists_fighters ? 0.5F : 0.8F))), hud);
  const float gauges_height = real(hud.gauges.size()) * gauge_height;
  if (lists_fighters) {
    draw_pools(canvas, area, hud);
    draw_cards(frame, area, hud.friends, hud.gauges,
               gauges_height + std::max(area.h * 0.5F, card_height + (2 * status_height) + gap));
  } else {
    draw_gauges(canvas, area, hud.gauges);
  }
  for (const std::string& order : hud.orders) {
    if (area.h >= theme::line_height)
      canvas.text("» " + order, area.cut_top(theme::line_height), theme::small, theme::gold);
  }
  if (!lists_fighters) return draw_party_skills(frame, area, hud.friends);
  if (hud.foes.empty() || area.h < card_height) return;
  draw_heading(canvas, area, "IN SIGHT");
  draw_cards(frame, area, hud.foes, hud.gauges, area.h);
}

}  // namespace fray::sdl
