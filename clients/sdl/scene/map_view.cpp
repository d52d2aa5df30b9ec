#include "fray/scene/map_view.hpp"

#include "fray/client/geometry.hpp"
#include "fray/client/model.hpp"
#include "fray/scene/panels.hpp"
#include "fray/scene/terrain.hpp"

namespace fray::sdl {
namespace {

using protocol::Entity;

// In a larger crowd, halos would only be a haze.
constexpr std::size_t most_entities_with_halos = 600;
// The player's actor is ringed when it is smaller than this many points.
constexpr float least_plain_size = 14;
constexpr float widest_badge = 160;
constexpr Color corpse_light{215, 185, 190, 220};
constexpr Color done_light = Color::hex(0x8c8c94);

bool is_living(const Entity* entity) { return entity->alive; }

Icon icon_of(const client::Match& match, const Entity& entity) {
  const ui::Glyph glyph = ui::glyph_of(match, entity);
  return {glyph.text, color_of(glyph.color), sprite_of(entity)};
}

// One large glyph would not show which cells it covers. Nobody can stand in a wall, so it is left out there.
void draw_patch(const Frame& frame, const Entity& entity, Rect area, const Icon& icon) {
  const Point cell{area.w / real(entity.size[0]), area.h / real(entity.size[1])};

  for (int y = 0; y < entity.size[1]; ++y) {
    for (int x = 0; x < entity.size[0]; ++x) {
      if (ui::terrain_at(frame.app.match().state, client::plus(entity.cell(), {x, y})) == ui::Terrain::wall) continue;
      const Rect part{area.x + (real(x) * cell.x), area.y + (real(y) * cell.y), cell.x, cell.y};
      frame.canvas.fill(part, icon.color.darkened(0.7F).faded(0.8F));
      draw_icon(frame.canvas, part.scaled(0.7F), icon);
    }
  }
}

// A spectator takes the side of the first seat.
std::string_view own_team(const protocol::State& state, std::span<const Entity* const> living) {
  const auto first = std::ranges::find(living, std::optional(0), &Entity::seat);
  return state.team.empty() && first != living.end() ? (*first)->team : state.team;
}

void draw_thing(const Frame& frame, const Entity& entity, Rect area, bool has_halo) {
  Canvas& canvas = frame.canvas;
  const Icon icon = icon_of(frame.app.match(), entity);
  if (entity.is_actor() && !canvas.has_sprite(icon.sprite)) {
    return draw_icon(canvas, area.scaled(0.75F), icon, corpse_light);
  }
  const bool flies = entity.velocity != protocol::Point{};
  if (!flies && entity.size != std::array{1, 1} && !canvas.has_sprite(icon.sprite))
    return draw_patch(frame, entity, area, icon);
  if (flies && has_halo) canvas.shape(Shape::glow, area.scaled(1.7F), icon.color.faded(0.4F));
  // A glyph's ink is smaller than its cell, and should show what it will hit.
  draw_icon(canvas, flies && !canvas.has_sprite(icon.sprite) ? area.scaled(1.3F) : area, icon);
}

// In an army every bar shows, within its own cell, since its shape tells friend from foe.
void draw_vitals(Canvas& canvas, const Entity& actor, Rect area, bool is_foe, bool is_in_army) {
  const float height = std::clamp(area.h / 7, 4.F, 7.F);
  if (is_in_army) {
    draw_health_bar(canvas, {area.x + 3, area.bottom() - height, area.w - 6, height}, actor.hp, actor.max_hp, is_foe);
  } else if (actor.hp < actor.max_hp) {
    draw_health_bar(canvas, {area.x + 1, area.y - height, area.w - 2, height}, actor.hp, actor.max_hp, is_foe);
  }
  Rect pip{area.right() - height, area.y + 1, height + 1, height + 1};
  for (const protocol::Status& status : actor.statuses) {
    if (status.trait || pip.bottom() > area.bottom()) continue;
    const auto own = ui::parse_color(status.color);
    const Color usual = status.harmful ? theme::bad : theme::magic;
    canvas.shape(Shape::disc, pip.inset(-1), theme::night);
    canvas.shape(Shape::disc, pip, own ? color_of(*own) : usual);
    pip.y += pip.h + 1;
  }
}

void draw_cursor(Canvas& canvas, Rect area) {
  const float arm = area.w * 0.3F;
  for (const bool left : {true, false}) {
    for (const bool top : {true, false}) {
      canvas.fill({left ? area.x : area.right() - arm, top ? area.y : area.bottom() - 2, arm, 2}, theme::text);
      canvas.fill({left ? area.x : area.right() - 2, top ? area.y : area.bottom() - arm, 2, arm}, theme::text);
    }
  }
}

void draw_outlooks(Canvas& canvas, Rect viewport, const ui::Hud& hud, const Effects::Locator& locate) {
  for (const auto* side : {&hud.friends, &hud.foes}) {
    for (const ui::Fighter& fighter : *side) {
      const std::optional<Rect> area = fighter.outlook ? locate(fighter.id, {-1, -1}) : std::nullopt;
      if (!area) continue;
      // Over the actors' own bars and glyphs.
      canvas.layer(viewport);
      draw_badge(canvas, {area->centre().x, area->y - 6}, widest_badge, fighter.outlook->text, true);
    }
  }
}

void draw_halo(Canvas& canvas, const client::Match& match, const Entity* actor, Rect area, const Entity* mine,
               std::string_view team) {
  const Color side = actor->team == team ? theme::magic : theme::bad;
  const Color ground = actor == mine ? theme::gold : side;
  if (actor->seat && (actor == mine || !match.in_phases()))
    canvas.shape(Shape::glow, area.inset(-std::max(area.w * 0.45F, 12.F)), ground.faded(0.5F));
  if (actor == mine && area.w < least_plain_size) {
    canvas.shape(Shape::ring, Rect::around(area.centre(), 2 * least_plain_size, 2 * least_plain_size), theme::gold);
  }
}

void draw_due_mark(Canvas& canvas, const ui::Board& board, const Entity* actor, Rect area) {
  if (std::ranges::count(board.due, actor->id) > 0) {
    const Rect pip{area.x + 3, area.y + 3, area.w / 5, area.w / 5};
    canvas.shape(Shape::disc, pip.inset(-1), theme::night);
    canvas.shape(Shape::disc, pip, theme::gold);
  }
}

}  // namespace

void MapView::reset() {
  motion_.reset();
  camera_.reset();
}

Point MapView::position_of(const Frame& frame, const Entity& entity) const {
  return motion_.position(static_cast<std::size_t>(&entity - frame.app.match().state.entities.data()), frame.now);
}

Rect MapView::rect_of(const Frame& frame, const Entity& entity) const {
  return camera_.rect_of(position_of(frame, entity), point_of(entity.size));
}

void MapView::aim_camera(const Frame& frame, Rect viewport, const ui::Board& board) {
  const protocol::State& state = frame.app.match().state;
  camera_.frame({.viewport = viewport,
                 .floor = board.floor,
                 .focus = point_of(board.focus),
                 .prefers_whole_floor = state.tick_rate > 0,
                 .keeps_focus_centred = state.fog,
                 .tile_pixels = state.tileset ? std::max(state.tileset->tile[0], 1) : 1,
                 .scale = frame.canvas.scale()},
                frame.now);
}

void MapView::draw_actor(const Frame& frame, const Entity& actor, Rect area, Color light, bool is_mine) const {
  Canvas& canvas = frame.canvas;
  const Icon icon = icon_of(frame.app.match(), actor);
  if (canvas.has_sprite(icon.sprite)) return canvas.sprite(*icon.sprite, area, light);
  const Color color = light == Color{} ? icon.color : icon.color.mixed({}, 0.8F).lit(light);
  if (camera_.cell_size() >= 16) {
    canvas.shape(Shape::disc, area.scaled(0.94F), color.darkened(0.8F));
    canvas.shape(Shape::ring, area.scaled(0.94F), color.darkened(is_mine ? 0 : 0.5F));
    area = area.scaled(0.62F);
  }
  canvas.glyph(icon.glyph, area, color);
}

void MapView::draw(const Frame& frame, Rect viewport, const ui::Board& board, const ui::Hud& hud,
                   const Effects& effects) {
  Canvas& canvas = frame.canvas;
  const client::Match& match = frame.app.match();
  aim_camera(frame, viewport, board);
  const Effects::Locator locate = [&](int id, protocol::Cell cell) -> std::optional<Rect> {
    const Entity* entity = client::find_entity(match.state, id);
    if (entity != nullptr && board.contains(entity->cell())) return rect_of(frame, *entity);
    return board.contains(cell) ? std::optional(camera_.rect_of(point_of(cell))) : std::nullopt;
  };
  const Entity* mine = client::find_entity(match.state, board.mine);
  const auto is_done = [&](const Entity* actor) { return std::ranges::count(board.done, actor->id) > 0; };

  canvas.layer(viewport);
  draw_terrain(canvas, match.state, board, camera_,
               mine != nullptr && board.contains(mine->cell()) ? position_of(frame, *mine) : point_of(board.focus));
  canvas.layer(viewport);

  const bool has_halos = board.entities.size() <= most_entities_with_halos;
  std::vector<const Entity*> living;
  for (const Entity* entity : board.entities) {
    if (is_living(entity)) {
      living.push_back(entity);
    } else {
      draw_thing(frame, *entity, rect_of(frame, *entity), has_halos);
    }
  }
  draw_marks(canvas, board, camera_);
  // The living go over everything, so that nobody is lost under a swarm or a patch of fire.
  canvas.layer(viewport);
  const std::string_view team = own_team(match.state, living);
  for (const Entity* actor : living) {
    const Rect area = rect_of(frame, *actor);
    draw_halo(canvas, match, actor, area, mine, team);
  }
  canvas.layer(viewport);
  for (const Entity* actor : living) {
    const Rect area = rect_of(frame, *actor).moved(effects.lunge(actor->id, locate, frame.now));
    draw_actor(frame, *actor, area, is_done(actor) ? done_light : effects.flash(actor->id, frame.now), actor == mine);
  }
  canvas.layer(viewport);
  for (const Entity* actor : living) {
    const Rect area = rect_of(frame, *actor);
    draw_vitals(canvas, *actor, area, actor->team != team, match.in_phases());
    if (is_done(actor)) draw_done_mark(canvas, {area.x, area.y, area.w * 0.4F, area.w * 0.4F});
    draw_due_mark(canvas, board, actor, area);
    if (actor == mine && match.in_phases()) canvas.outline(area.inset(1), theme::gold, 2);
  }
  if (board.cursor) draw_cursor(canvas, camera_.rect_of(point_of(*board.cursor)));
  if (hud.clash.empty()) draw_outlooks(canvas, viewport, hud, locate);
  effects.draw(canvas, locate, frame.now);

  frame.hotspots.add({viewport, [this, &app = frame.app](Point at) { app.click(camera_.cell_at(at)); },
                      [this, &app = frame.app](Point at) { app.hover(camera_.cell_at(at)); }});
}

}  // namespace fray::sdl
