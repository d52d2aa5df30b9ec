#include <fmt/format.h>

#include "fray/client/model.hpp"
#include "fray/scene/panels.hpp"

namespace fray::sdl {

Icon icon_of(const Frame& frame, const ui::Fighter& fighter) {
  const protocol::Entity* entity = client::find_entity(frame.app.match().state, fighter.id);
  return {fighter.glyph, color_of(fighter.color), entity != nullptr ? sprite_of(*entity) : std::nullopt};
}

Color edge_of(const ui::Fighter& fighter) {
  if (fighter.targeted) return theme::bad;
  if (fighter.in_range) return theme::magic;
  if (fighter.selected) return theme::gold;
  return fighter.acting ? theme::faint : theme::line;
}

void draw_done_mark(Canvas& canvas, Rect area) {
  canvas.shape(Shape::disc, area, theme::text.darkened(0.15F));
  canvas.glyph("✓", area.scaled(0.9F), theme::night);
}

void draw_health(Canvas& canvas, Rect area, const ui::Fighter& fighter) {
  if (fighter.pooled) return;
  draw_health_bar(canvas, area, fighter.hp, fighter.max_hp, fighter.is_foe);
  if (fighter.outlook && fighter.max_hp > 0) {
    // The part of the bar that is at stake.
    const Rect bar = area.inset(1);
    const auto place_of = [&](int hp) {
      return bar.x + (bar.w * std::clamp(real(hp) / real(fighter.max_hp), 0.F, 1.F));
    };
    const float left = place_of(std::min(fighter.outlook->least_hp, fighter.hp));
    const float right = place_of(std::max(fighter.outlook->most_hp, fighter.hp));
    canvas.fill({left, bar.y, right - left, bar.h}, theme::text.faded(0.38F));
  }
  std::string amount = fmt::format("{} / {}", fighter.hp, fighter.max_hp);
  if (fighter.shield > 0) {
    canvas.outline(area, theme::magic);
    amount += fmt::format("  +{}", fighter.shield);
  }
  canvas.text(amount, area, theme::label, theme::text, Align::centre);
}

void draw_gauge(Canvas& canvas, Rect area, const ui::Gauge& gauge, Color color) {
  draw_bar(canvas, area, gauge.value, gauge.max, color);
  area = area.inset(7, 0);
  const std::string amount =
      gauge.max > 0 ? fmt::format("{} / {}", gauge.value, gauge.max) : fmt::to_string(gauge.value);
  area.cut_right(canvas.text(amount, area, theme::label, theme::text, Align::right) + 8);
  canvas.text(gauge.label, area, theme::label, theme::text);
}

void add_hotspot(const Frame& frame, Rect area, const ui::Fighter& fighter) {
  frame.hotspots.add({area, [&app = frame.app, id = fighter.id](Point) { app.click_entity(id); },
                      [&app = frame.app, id = fighter.id](Point) { app.hover_entity(id); }});
}

void add_hotspot(const Frame& frame, Rect area, const ui::Slot& slot) {
  frame.hotspots.add(
      {area, [&app = frame.app, actor = slot.actor, place = slot.place](Point) { app.use_slot(actor, place); },
       [&app = frame.app, actor = slot.actor, place = slot.place](Point) { app.hover_slot(actor, place); }});
}

void add_hotspot(const Frame& frame, Rect area, const ui::Zone& zone) {
  frame.hotspots.add(
      {area, [&app = frame.app, actor = zone.actor, place = zone.place](Point) { app.open_zone(actor, place); }});
}

void draw_badge(Canvas& canvas, Point foot, float most_width, const client::Sentence& badge, bool is_filled) {
  if (badge.text.empty()) return;
  constexpr float height = 20;
  constexpr Font font{12, Face::bold};
  const Color color = color_of(badge.tone);
  const float width = std::min(canvas.measure(badge.text, font) + 14, most_width);
  const Rect plate{std::round(foot.x - (width / 2)), std::round(foot.y - height), width, height};
  draw_panel(canvas, plate, is_filled ? color : theme::night.faded(0.9F), color.darkened(0.3F));
  canvas.text(badge.text, plate.inset(4, 0), font_to_fit(canvas, badge.text, font, width - 8),
              is_filled ? theme::night : color, Align::centre);
}

}  // namespace fray::sdl
