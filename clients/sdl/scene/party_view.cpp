#include "fray/scene/panels.hpp"

namespace fray::sdl {
namespace {

constexpr float widest_place = 190;
constexpr float narrowest_place = 72;
constexpr float pool_height = 24;
constexpr float status_height = 16;
constexpr float badge_height = 22;
constexpr float duel_zoom = 1.6F;

float plate_height_of(const ui::Fighter& fighter) { return fighter.pooled ? 28 : 46; }

struct Place {
  const ui::Fighter* fighter;
  Rect whole;
  Rect figure;
};

void line_up(Rect area, std::span<const ui::Fighter> fighters, float headroom, float zoom, std::vector<Place>& places) {
  const auto most_in_row = std::max<std::size_t>(static_cast<std::size_t>(area.w / narrowest_place), 1);
  const std::size_t rows = (fighters.size() + most_in_row - 1) / most_in_row;
  const float height = area.h / real(std::max<std::size_t>(rows, 1));
  while (!fighters.empty()) {
    const auto row = fighters.first(std::min(most_in_row, fighters.size()));
    fighters = fighters.subspan(row.size());
    const float width = std::min(area.w / real(row.size()), widest_place * zoom);
    Rect strip = Rect::around(area.cut_top(height).centre(), width * real(row.size()),
                              std::min(height, (220 * zoom) + headroom));
    strip.cut_top(headroom);
    for (const ui::Fighter& fighter : row) {
      const Rect whole = strip.cut_left(width).inset(5, 2);
      const float below = plate_height_of(fighter) + 8 + (whole.h < 160 ? status_height : 2 * status_height);
      const float side = std::clamp(std::min(whole.h - below, whole.w - 16), 16.F, 112 * zoom);
      places.push_back({&fighter, whole, {whole.centre().x - (side / 2), whole.y, side, side}});
    }
  }
}

// Two rows of fighters leave room for only one.
std::size_t badges_above_figures(const ui::Hud& hud, bool is_duel) {
  std::size_t most = 0;
  for (const auto* side : {&hud.foes, &hud.friends}) {
    for (const ui::Fighter& fighter : *side) most = std::max(most, fighter.variables.size());
  }
  return std::min<std::size_t>(most, hud.hand || is_duel ? 2 : 1);
}

void draw_scenery(Canvas& canvas, Rect area) {
  const Rect sky = area.cut_top(area.h * 0.2F);
  canvas.gradient(sky, Color::hex(0x0d0f1f), Color::hex(0x352a4a));
  canvas.gradient(area, Color::hex(0x1f2233), theme::night);
  // A skyline from two slow waves.
  for (int column = 0; real(column) * 8 < sky.w; ++column) {
    const float rise =
        sky.h * (0.3F + (0.16F * std::sin(real(column) * 0.09F)) + (0.07F * std::sin(real(column) * 0.31F)));
    canvas.fill({sky.x + (real(column) * 8), sky.bottom() - rise, 8, rise}, Color::hex(0x171828));
  }
}

void draw_figure(const Frame& frame, const Place& place, Rect figure, Color light) {
  Canvas& canvas = frame.canvas;
  const ui::Fighter& fighter = *place.fighter;
  const Icon icon = icon_of(frame, fighter);
  if (!fighter.alive && !canvas.has_sprite(icon.sprite))
    return draw_icon(canvas, figure.scaled(0.5F), icon, Color::hex(0x887788));
  if (canvas.has_sprite(icon.sprite)) return canvas.sprite(*icon.sprite, figure, light);
  const Color color = light == Color{} ? icon.color : icon.color.mixed({}, 0.8F).lit(light);
  canvas.shape(Shape::disc, figure.scaled(0.9F), color.darkened(0.82F));
  canvas.shape(Shape::glow, figure.scaled(0.9F), color.faded(0.2F));
  canvas.shape(Shape::ring, figure.scaled(0.9F), color.darkened(0.35F));
  canvas.glyph(icon.glyph, figure.scaled(0.55F), color);
}

void draw_plate(const Frame& frame, const Place& place, std::size_t badges) {
  Canvas& canvas = frame.canvas;
  const ui::Fighter& fighter = *place.fighter;
  Rect below = place.whole;
  below.cut_top(place.figure.h + 6);
  Rect plate = below.cut_top(plate_height_of(fighter));
  draw_panel(canvas, plate, theme::panel, edge_of(fighter));
  plate = plate.inset(6);
  const Rect name = plate.cut_top(16).inset(-3, 0);
  if (fighter.acting) canvas.shape(Shape::disc, Rect::around({name.right(), name.y - 5}, 8, 8), theme::gold);
  canvas.text(fighter.name, name, font_to_fit(canvas, fighter.name, {13, Face::bold}, name.w),
              fighter.alive ? theme::text : theme::faint, Align::centre);
  draw_health(canvas, plate.cut_bottom(15), fighter);
  below.cut_top(2);
  std::vector<client::Sentence> notes = fighter.whereabouts;
  std::ranges::copy(fighter.variables | std::views::drop(badges), std::back_inserter(notes));
  notes.insert(notes.end(), fighter.statuses.begin(), fighter.statuses.end());
  // What has no line left joins the last.
  const auto rows = static_cast<std::size_t>(std::max(below.h / status_height, 1.F));
  for (; notes.size() > rows; notes.pop_back()) notes[notes.size() - 2].text += ", " + notes.back().text;
  for (const client::Sentence& status : notes) {
    if (below.h < status_height) break;
    canvas.text(status.text, below.cut_top(status_height), font_to_fit(canvas, status.text, theme::small, below.w),
                color_of(status.tone), Align::centre);
  }
  add_hotspot(frame, place.whole, fighter);
}

}  // namespace

void draw_party_battle(const Frame& frame, Rect area, const ui::Hud& hud, const Effects& effects) {
  Canvas& canvas = frame.canvas;
  canvas.layer(area);
  draw_scenery(canvas, area);
  Rect stage = area.inset(16, 14);
  for (const ui::Pool& pool : hud.pools) {
    const Rect strip = pool.friendly ? stage.cut_bottom(pool_height + 6) : stage.cut_top(pool_height + 6);
    const Rect bar = Rect::around(strip.centre(), std::min(strip.w, 520.F), pool_height);
    draw_panel(canvas, bar.inset(-2));
    draw_gauge(canvas, bar, pool.hp, pool.friendly ? theme::good : theme::bad);
  }
  stage.cut_top(stage.h * 0.06F);
  // A duel's few fighters face each other, larger, and stay in place while one is switched for another.
  const bool is_duel = frame.app.match().is_simultaneous() && hud.foes.size() <= 2 && hud.friends.size() <= 2;
  const std::size_t badges = badges_above_figures(hud, is_duel);
  const float headroom = real(badges) * badge_height;
  std::vector<Place> places;
  // Above a hand the stage is low and wide, so the sides face each other across it.
  const float foes_share = is_duel ? 0.5F : real(hud.foes.size() + 1) / real(hud.foes.size() + hud.friends.size() + 2);
  const float zoom = is_duel ? duel_zoom : 1;
  line_up(hud.hand || is_duel ? stage.cut_right(stage.w * foes_share) : stage.cut_top(stage.h / 2), hud.foes, headroom,
          zoom, places);
  line_up(stage, hud.friends, headroom, zoom, places);
  const Effects::Locator locate = [&](int id, protocol::Cell /*cell*/) -> std::optional<Rect> {
    const auto found = std::ranges::find_if(places, [&](const Place& place) { return place.fighter->id == id; });
    return found == places.end() ? std::nullopt : std::optional(found->figure);
  };

  for (const Place& place : places) {
    const bool is_marked = place.fighter->selected || place.fighter->in_range || place.fighter->targeted;
    if (is_marked) canvas.shape(Shape::glow, place.figure.scaled(1.9F), edge_of(*place.fighter).faded(0.55F));
  }
  canvas.layer(area);
  for (const Place& place : places) {
    const int id = place.fighter->id;
    draw_plate(frame, place, badges);
    draw_figure(frame, place, place.figure.moved(effects.lunge(id, locate, frame.now)), effects.flash(id, frame.now));
  }
  canvas.layer(area);
  for (const Place& place : places) {
    const ui::Fighter& fighter = *place.fighter;
    const float middle = place.figure.centre().x;
    const std::size_t count = fighter.alive ? std::min(badges, fighter.variables.size()) : 0;
    for (std::size_t index = 0; index < count; ++index) {
      const Point foot{middle, place.figure.y - (real(count - 1 - index) * badge_height)};
      draw_badge(canvas, foot, place.whole.w + 8, fighter.variables[index], false);
    }
    if (fighter.outlook)
      draw_badge(canvas, {middle, place.figure.bottom() + 4}, place.whole.w + 8, fighter.outlook->text, true);
  }
  effects.draw(canvas, locate, frame.now);
}

}  // namespace fray::sdl
