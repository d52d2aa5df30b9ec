#include <fmt/format.h>

#include "fray/scene/panels.hpp"

namespace fray::sdl {
namespace {

constexpr float heading_height = 26;
constexpr float row_height = 19;
constexpr float least_height = heading_height + (5 * row_height);

constexpr Font note_font{11};

float height_of(Canvas& canvas, float width, const ui::LedgerRow& row) {
  return row_height + paragraph_height(canvas, row.note, note_font, width);
}

Color color_of_change(int amount) {
  if (amount == 0) return theme::faint;
  return amount > 0 ? theme::good : theme::bad;
}

std::string signed_text(int amount) { return amount == 0 ? "0" : fmt::format("{:+}", amount); }

struct Columns {
  explicit Columns(Rect row)
      : hp(row.cut_right(38)), applied(row.cut_right(54)), asked(row.cut_right(46)), cause(row) {}

  Rect hp;
  Rect applied;
  Rect asked;
  Rect cause;
};

void draw_row(const Frame& frame, Rect area, const ui::LedgerRow& row) {
  Canvas& canvas = frame.canvas;
  const bool is_cancellable = row.actor != 0;
  if (is_cancellable && frame.points_at(area)) canvas.fill(area, theme::raised);
  if (is_cancellable) {
    frame.hotspots.add(
        {area, [&app = frame.app, actor = row.actor, slot = row.slot](Point) { app.cancel(actor, slot); }});
  }
  Columns columns(area.cut_top(row_height));
  if (is_cancellable) canvas.text("×", columns.cause.cut_left(14), theme::strong, theme::gold);
  canvas.text(row.cause, columns.cause, theme::small, is_cancellable ? theme::gold : theme::text);
  canvas.text(signed_text(row.asked), columns.asked, theme::small, theme::faint, Align::right);
  canvas.text(signed_text(row.applied), columns.applied, {12, Face::bold}, color_of_change(row.applied), Align::right);
  canvas.text(fmt::to_string(row.hp), columns.hp, theme::small, theme::text, Align::right);
  area.h += 1;
  draw_paragraph(canvas, area, row.note, note_font, theme::faint, Align::right);
}

void draw_ledger(const Frame& frame, Rect& area, const ui::Ledger& ledger, bool names_columns) {
  Canvas& canvas = frame.canvas;
  const Rect top = area.cut_top(row_height);
  const Columns columns(top);
  canvas.text(ledger.owner, names_columns ? columns.cause : top, {12, Face::bold}, theme::text);
  if (names_columns) {
    canvas.text("asked", columns.asked, {11}, theme::faint, Align::right);
    canvas.text("applied", columns.applied, {11}, theme::faint, Align::right);
    canvas.text("HP", columns.hp, {11}, theme::faint, Align::right);
  }
  if (ledger.rows.empty()) canvas.text("No change to HP yet.", area.cut_top(row_height), theme::small, theme::faint);
  // If not all fit, the newest matter most.
  std::size_t first = ledger.rows.size();
  for (float used = 0; first > 0 && used + height_of(canvas, area.w, ledger.rows[first - 1]) <= area.h + 0.5F;
       --first) {
    used += height_of(canvas, area.w, ledger.rows[first - 1]);
  }
  for (std::size_t index = first; index < ledger.rows.size(); ++index) {
    const Rect strip = area.cut_top(height_of(canvas, area.w, ledger.rows[index]));
    if (index == first && first > 0) {
      canvas.text(fmt::format("… +{}", first + 1), strip, theme::small, theme::faint);
    } else {
      draw_row(frame, strip, ledger.rows[index]);
    }
  }
}

}  // namespace

float ledgers_height(Canvas& canvas, float width, const ui::Hud& hud) {
  if (hud.ledgers.empty()) return 0;
  float height = heading_height;
  for (const ui::Ledger& ledger : hud.ledgers) {
    height += ledger.rows.empty() ? 2 * row_height : row_height;
    for (const ui::LedgerRow& row : ledger.rows) height += height_of(canvas, width - 4, row);
  }
  return std::max(height, least_height);
}

void draw_ledgers(const Frame& frame, Rect area, const ui::Hud& hud) {
  if (hud.ledgers.empty()) return;
  area = area.inset(2, 0);
  draw_heading(frame.canvas, area, "LEDGER");
  for (const ui::Ledger& ledger : hud.ledgers) {
    if (area.h >= 2 * row_height) draw_ledger(frame, area, ledger, &ledger == hud.ledgers.data());
  }
}

}  // namespace fray::sdl
