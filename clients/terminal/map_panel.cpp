#include <algorithm>
#include <cmath>

#include "fray/client/model.hpp"
#include "panels.hpp"
#include "text.hpp"

namespace fray::terminal {
namespace {

using protocol::Cell;

// Where the view begins on one axis: the floor is centred if it fits, and otherwise scrolls with the focus.
int first_shown(int start, int size, int room, int focus) {
  if (size <= room) return start - ((room - size) / 2);
  return std::clamp(focus - (room / 2), start, start + size - room);
}

Style marked(Style base, ui::Marks marks) {
  if (marks.area) return style::badge(style::notice);
  if (marks.pinged) return style::badge(style::accent);
  if (marks.danger || marks.prey) return style::badge(style::bad);
  if (marks.threat || marks.foe_reach) base.tint = style::threat_tint;
  if (marks.reach) base.tint = marks.threat ? style::threatened_reach_tint : style::reach_tint;
  if (marks.reach && marks.path) base.tint = style::path_tint;
  return base;
}

// For a cell's second column, so that the first can go on showing its terrain or whoever stands there.
Span sign_beside(ui::Marks marks, ui::Terrain terrain) {
  if (marks.prey) return {"«", style::bad};
  if (marks.path && (marks.reach || terrain == ui::Terrain::own)) return {"∘", style::bold(style::notice)};
  if (marks.reach) return marks.threat ? Span{"!", style::notice} : Span{"•", style::accent};
  if (marks.foe_reach) return {"▒", style::hatching};
  if (marks.threat) return {"░", style::hatching};
  if (terrain != ui::Terrain::own) return {" "};
  if (marks.danger) return {"!", style::bad};
  if (marks.friendly_windup) return {"^", style::good};
  return marks.range ? Span{"•", style::accent} : Span{" "};
}

// Each mark has a sign of its own, for terminals without colour. A bare floor has no dots to mistake for bullets.
Span ground(ui::Terrain terrain, ui::Glyph glyph, ui::Marks marks, bool is_bare) {
  Span span{std::string(glyph.text), marks.visible ? style::of(glyph.color) : style::remembered};
  if (terrain == ui::Terrain::floor) {
    if (is_bare) span.text = std::string(" ");
    if (marks.range) span = {"•", style::accent};
    if (marks.path) span = {"∘", style::bold(style::notice)};
    if (marks.friendly_windup) span = {"^", style::good};
    if (marks.destination) span = {"×", style::accent};
    if (marks.danger) span.text = std::string("!");
  }
  if (marks.pinged && (terrain == ui::Terrain::floor || terrain == ui::Terrain::none)) span.text = std::string("?");
  span.style = marked(span.style, marks);
  return span;
}

class MapView {
 public:
  // Cells are two columns wide, and so square, unless a map that is all in sight would then not fit.
  MapView(Area area, const protocol::State& state, const ui::Board& board, bool needs_signs)
      : area_(area),
        board_(board),
        columns_(state.fog || needs_signs || board.floor.size[0] * 2 <= area.width() ? 2 : 1),
        size_{area.width() / columns_, area.height()},
        first_{first_shown(board.floor.at[0], board.floor.size[0], size_[0], board.focus[0]),
               first_shown(board.floor.at[1], board.floor.size[1], size_[1], board.focus[1])},
        shown_(static_cast<std::size_t>(size_[0]) * size_[1]) {}

  // Only the last on a cell is drawn, so thousands of objects cost no more than a screenful.
  void place(const protocol::Entity& entity, double tick) {
    const auto [left, top] = entity.position(tick);
    const Cell corner{static_cast<int>(std::lround(left)) - first_[0], static_cast<int>(std::lround(top)) - first_[1]};
    for (int y = std::max(corner[1], 0); y < std::min(corner[1] + entity.size[1], size_[1]); ++y) {
      for (int x = std::max(corner[0], 0); x < std::min(corner[0] + entity.size[0], size_[0]); ++x) {
        shown_[(y * size_[0]) + x] = &entity;
      }
    }
  }

  void draw(const client::Match& match) const {
    for (int y = 0; y < size_[1]; ++y) {
      for (int x = 0; x < size_[0]; ++x) x += draw_cell(match, x, y);
    }
    if (!board_.cursor || columns_ == 1) return;
    const int x = ((*board_.cursor)[0] - first_[0]) * columns_;
    const int y = (*board_.cursor)[1] - first_[1];
    const Area cell = area_.part(x, y, columns_, 1);
    area_.part(x - 1, y, 1, 1).write("[", style::bold(style::notice));
    if (columns_of(span_at(match, *board_.cursor).text) < 2)
      cell.part(1, 0, 1, 1).write("]", style::bold(style::notice));
  }

  // On the row above the fighter, or below it at the top of the map.
  void draw_news(const protocol::Entity& entity, const client::Sentence& news) const {
    const int width = columns_of(news.text);
    const int x = ((entity.cell()[0] - first_[0]) * columns_) - ((width - 1) / 2);
    const int y = entity.cell()[1] - first_[1];
    if (y < 0 || y >= size_[1] || !board_.contains(entity.cell())) return;
    area_.part(std::max(x, 0), y > 0 ? y - 1 : 1, width, 1).write(news.text, style::badge(style::of(news.tone)));
  }

 private:
  bool is_done(const protocol::Entity* entity) const {
    return entity != nullptr && std::ranges::count(board_.done, entity->id) > 0;
  }

  bool is_on_rim(Cell cell) const {
    return !board_.contains({cell[0] - 1, cell[1] - 1}) || !board_.contains({cell[0] + 1, cell[1] + 1});
  }

  Span span_at(const client::Match& match, Cell cell) const {
    const ui::Marks marks = board_.marks_at(cell);
    const int x = cell[0] - first_[0];
    const int y = cell[1] - first_[1];
    const bool is_shown = x >= 0 && x < size_[0] && y >= 0 && y < size_[1];
    const protocol::Entity* entity = is_shown ? shown_[(y * size_[0]) + x] : nullptr;
    const ui::Terrain terrain = ui::terrain_at(match.state, cell);
    if (entity == nullptr || (terrain == ui::Terrain::wall && !entity->is_actor())) {
      return ground(terrain, ui::glyph_at(match.state, cell), marks,
                    match.in_real_time() && !match.state.fog && !is_on_rim(cell));
    }
    const ui::Glyph glyph = ui::glyph_of(match, *entity);
    Style look = style::of(glyph.color);
    look.bold = entity->alive;
    if (is_done(entity)) look = style::faint;
    look.reverse = entity->id == board_.mine && entity->alive;
    return {std::string(glyph.text), marked(look, marks)};
  }

  // Returns how many more cells a wide glyph covers.
  int draw_cell(const client::Match& match, int x, int y) const {
    const Cell cell{first_[0] + x, first_[1] + y};
    if (!board_.contains(cell)) return 0;
    Span span = span_at(match, cell);
    if (cell == board_.cursor && columns_ == 1) span.style = style::badge(style::accent);
    const ui::Marks marks = board_.marks_at(cell);
    if (span.text == "#" && !marks.pinged && ui::terrain_at(match.state, cell) == ui::Terrain::wall) {
      area_.part(x * columns_, y, columns_, 1)
          .fill(marks.visible ? L'█' : L'▒', marks.visible ? style::frame : span.style);
      return 0;
    }
    const int columns = std::max(columns_of(span.text), columns_);
    Area place = area_.part(x * columns_, y, columns, 1).write(span.text, span.style);
    Span sign = sign_beside(marks, ui::terrain_at(match.state, cell));
    const protocol::Entity* entity = shown_[(y * size_[0]) + x];
    if (is_done(entity)) sign = {"✓", style::faint};
    if (entity != nullptr && std::ranges::count(board_.due, entity->id) > 0) sign = {"°", style::bold(style::notice)};
    place.write(sign.text, marked(sign.style, marks));
    return columns > columns_ ? 1 : 0;
  }

  Area area_;
  const ui::Board& board_;
  int columns_;
  Cell size_;
  Cell first_;
  std::vector<const protocol::Entity*> shown_;
};

}  // namespace

void draw_map(Area area, const ui::App& app, const ui::Board& board, const ui::Hud& hud) {
  MapView view(area, app.match().state, board, app.has_cursor() || app.match().in_phases());
  const double tick = app.tick();
  for (const protocol::Entity* entity : board.entities) view.place(*entity, tick);
  view.draw(app.match());
  for (const auto* side : {&hud.friends, &hud.foes}) {
    for (const ui::Fighter& fighter : *side) {
      if (!fighter.news.text.empty()) view.draw_news(*client::find_entity(app.match().state, fighter.id), fighter.news);
    }
  }
}

}  // namespace fray::terminal
