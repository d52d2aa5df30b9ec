#include <algorithm>
#include <cmath>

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
  return marks.danger ? style::badge(style::bad) : base;
}

// Each mark has a sign of its own, for terminals without colour. A bare floor has no dots to mistake for bullets.
Span ground(ui::Terrain terrain, ui::Marks marks, bool is_bare) {
  const ui::Glyph glyph = glyph_of(terrain);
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
  MapView(Area area, const protocol::State& state, const ui::Board& board)
      : area_(area),
        board_(board),
        columns_(state.fog || board.floor.size[0] * 2 <= area.width() ? 2 : 1),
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

 private:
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
      return ground(terrain, marks, match.in_real_time() && !match.state.fog && !is_on_rim(cell));
    }
    const ui::Glyph glyph = ui::glyph_of(match, *entity);
    Style look = style::of(glyph.color);
    look.bold = entity->alive;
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
    if (marks.area || marks.danger || marks.pinged) place.fill(L' ', span.style);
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

void draw_map(Area area, const ui::App& app, const ui::Board& board) {
  MapView view(area, app.match().state, board);
  const double tick = app.tick();
  for (const protocol::Entity* entity : board.entities) view.place(*entity, tick);
  view.draw(app.match());
}

}  // namespace fray::terminal
