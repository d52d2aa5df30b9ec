#include <algorithm>
#include <ranges>

#include "panels.hpp"
#include "text.hpp"

namespace fray::terminal {
namespace {

using Kind = ui::Row::Kind;

constexpr int least_menu_columns = 44;
constexpr int most_menu_columns = 72;
constexpr int most_description_rows = 3;
// A frame, with a column of air on each side.
constexpr int frame_columns = 4;

constexpr std::array logo{
    "█▀▀▀ █▀▀▄ ▄▀▀▄ █  █",
    "█▀▀  █▄▄▀ █▄▄█ ▀▄▄█",
    "█    █  █ █  █ ▄▄▄▀",
};

// Where the values of fields, choices and facts begin.
int label_columns(const ui::Menu& menu) {
  int widest = 0;
  for (const ui::Row& row : menu.rows) {
    const bool has_column =
        row.kind == Kind::field || row.kind == Kind::choice || (row.kind == Kind::fact && !row.value.empty());
    if (has_column) widest = std::max(widest, columns_of(row.label));
  }
  return std::min(widest, most_menu_columns / 2) + 2;
}

int columns_for(const ui::Menu& menu) {
  const int labels = label_columns(menu);
  int widest = least_menu_columns;
  for (const client::Sentence& text : menu.text) widest = std::max(widest, columns_of(text.text));
  for (const ui::Row& row : menu.rows) {
    const int value = row.kind == Kind::field || row.kind == Kind::choice ? 0 : columns_of(row.value);
    widest =
        std::max({widest, std::max(labels, columns_of(row.label)) + value + 6, columns_of(row.description) * 2 / 3});
  }
  return std::min(widest, most_menu_columns);
}

std::vector<Line> lines_of(const ui::Row& row, bool is_selected, int labels, int columns) {
  if (row.kind == Kind::heading) return {{{{row.label, style::strong}}}};
  if (row.kind == Kind::fact && row.value.empty()) return wrapped({"  " + row.label, row.tone}, columns);
  const std::string padding(std::max(labels - columns_of(row.label), 1), ' ');
  if (row.kind == Kind::fact) return {{{{"  " + row.label + padding, style::notice}, {row.value}}}};
  const Style unselected = row.enabled ? style::plain : style::faint;
  Line line{{{is_selected ? "▸ " : "  ", style::accent},
             {row.label, is_selected && row.enabled ? style::accent : unselected}}};
  if (row.kind == Kind::button) {
    line.right = {{' ' + row.value, style::faint}};
    if (row.key != 0) line.right.push_back({"  " + client::name_of(row.key), style::accent});
  } else if (row.kind == Kind::choice) {
    line.left.push_back({padding + "‹ " + row.value + " ›"});
  } else {
    line.left.push_back({padding + tail(row.value, columns - labels - 3), style::strong});
    if (is_selected) line.left.push_back({" ", style::badge(style::plain)});
  }
  return {line};
}

void append(std::vector<Line>& lines, const std::vector<Line>& more) {
  lines.insert(lines.end(), more.begin(), more.end());
}

// As tall as the longest description needs, so that the frame keeps still.
std::vector<Line> footer_of(const ui::Menu& menu, int columns) {
  std::size_t rows = 0;
  for (const ui::Row& row : menu.rows) rows = std::max(rows, wrap(row.description, columns).size());
  std::vector<Line> lines;
  if (rows > 0) lines = wrapped({menu.rows[menu.selected].description}, columns);
  for (Line& line : lines) line.left.front().style = style::faint;
  lines.resize(std::min<std::size_t>(rows, most_description_rows));
  append(lines, wrapped(menu.notice, columns));
  if (!lines.empty()) lines.insert(lines.begin(), Line{});
  return lines;
}

void draw_rows(Area area, const std::vector<Line>& lines, int first) {
  const auto count = static_cast<int>(lines.size());
  first = std::clamp(first, 0, std::max(count - area.height(), 0));
  if (count > area.height()) {
    const Area gutter = area.cut_right(2).part(1, 0, 1, area.height());
    if (first > 0) gutter.row(0).write("↑", style::faint);
    if (first + area.height() < count) gutter.row(area.height() - 1).write("↓", style::faint);
  }
  for (int y = 0; y < area.height() && first + y < count; ++y) draw_line(area.row(y), lines[first + y]);
}

}  // namespace

void draw_menu(Area area, const ui::Menu& menu) {
  const Area hints = area.cut_bottom(1);
  hints.fill(L' ');
  draw_hints(hints, menu.hints);

  const int columns = std::min(columns_for(menu), area.width() - frame_columns);
  const int labels = label_columns(menu);
  std::vector<Line> header;
  if (menu.kind == ui::Menu::Kind::connect) {
    for (const char* row : logo)
      header.push_back({{{std::string((columns - columns_of(row)) / 2, ' ') + row, style::accent}}});
    header.emplace_back();
  }
  for (const client::Sentence& text : menu.text) append(header, wrapped(text, columns));
  if (!header.empty() && !menu.rows.empty()) header.emplace_back();
  std::vector<Line> rows;
  int selected = 0;
  for (int i = 0; i < std::ssize(menu.rows); ++i) {
    if (i == menu.selected) selected = static_cast<int>(rows.size());
    append(rows, lines_of(menu.rows[i], i == menu.selected, labels, columns - 2));
  }
  const std::vector<Line> footer = footer_of(menu, columns);

  const auto height = static_cast<int>(header.size() + rows.size() + footer.size()) + 2;
  Area inside =
      area.centred(columns + frame_columns, height).framed(menu.title.text, style::bold(style::of(menu.title.tone)));
  for (const Line& line : std::views::reverse(footer)) draw_line(inside.cut_bottom(1), line);
  // However long a pack's description is, the rows keep half of the room.
  const int kept = std::min(static_cast<int>(rows.size()), inside.height() / 2);
  for (auto line = header.begin(); line != header.end() && inside.height() > kept; ++line)
    draw_line(inside.cut_top(1), *line);
  const bool only_scrolls = std::ranges::none_of(menu.rows, &ui::Row::is_selectable);
  draw_rows(inside, rows, only_scrolls ? selected : selected - (inside.height() / 2));
}

}  // namespace fray::terminal
