#include "lines.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

#include <fmt/format.h>

#include "text.hpp"

namespace fray::terminal {
namespace {

// Returns the room that is left between the two sides.
Area write_sides(Area row, const Line& line) {
  for (const Span& span : std::views::reverse(line.right)) row.write_right(span.text, span.style);
  for (const Span& span : line.left) row.write(span.text, span.style);
  return row;
}

// Takes rows from whichever section has the most for its weight, until they fit.
std::vector<int> share_rows(const std::vector<Section>& sections, int rows) {
  std::vector<int> shares;
  shares.reserve(sections.size());
  for (const Section& section : sections) shares.push_back(static_cast<int>(section.lines.size()));
  for (int excess = std::reduce(shares.begin(), shares.end()) - std::max(rows, 0); excess > 0; --excess) {
    std::size_t richest = 0;
    for (std::size_t i = 0; i < shares.size(); ++i) {
      if (shares[i] * sections[richest].weight >= shares[richest] * sections[i].weight) richest = i;
    }
    --shares[richest];
  }
  return shares;
}

// Anything above nothing shows, and anything short of full does.
std::string bar_text(int value, int max, int columns, std::string_view full, std::string_view empty) {
  auto filled = max > 0 ? static_cast<int>(std::int64_t{value} * columns / max) : 0;
  if (value > 0) filled = std::max(filled, 1);
  std::string text;
  for (int column = 0; column < columns; ++column) text += column < filled ? full : empty;
  return text;
}

}  // namespace

void draw_line(Area row, const Line& line) { write_sides(row, line); }

void draw_rule(Area row, const Line& heading) {
  Line padded = heading;
  if (!padded.left.empty()) padded.left.push_back({" "});
  if (!padded.right.empty()) padded.right.insert(padded.right.begin(), {" "});
  write_sides(row, padded).fill(L'─', style::frame);
}

void draw_sections(Area area, std::vector<Section> sections) {
  std::erase_if(sections, [](const Section& section) { return section.lines.empty(); });
  const std::vector<int> shares = share_rows(sections, area.height() - static_cast<int>(sections.size()));
  for (std::size_t i = 0; i < sections.size(); ++i) {
    Section& section = sections[i];
    const int hidden = static_cast<int>(section.lines.size()) - shares[i];
    if (hidden > 0) section.heading.left.push_back({fmt::format(" +{}", hidden), style::faint});
    draw_rule(area.cut_top(1), section.heading);
    const int first = std::clamp(section.focus - shares[i] + 1, 0, hidden);
    for (int line = first; line < first + shares[i]; ++line) draw_line(area.cut_top(1), section.lines[line]);
  }
}

std::vector<Line> wrapped(const client::Sentence& sentence, int columns) {
  std::vector<Line> lines;
  for (std::string& row : wrap(sentence.text, columns)) lines.push_back({{{std::move(row), style::of(sentence.tone)}}});
  return lines;
}

void add_notes(std::vector<Line>& lines, const std::vector<Span>& notes, int columns) {
  constexpr int indent = 2;
  int room = 0;
  for (const Span& note : notes) {
    const int needed = columns_of(note.text) + 1;
    if (needed > room) {
      lines.push_back({{{std::string(indent, ' ')}}});
      room = columns - indent;
    }
    lines.back().left.insert(lines.back().left.end(), {{" "}, note});
    room -= needed + 1;
    if (room >= 0) lines.back().left.push_back({" "});
  }
}

// Short of a full block, so that the bars of neighbouring rows do not merge.
Span bar(int value, int max, int columns, Style style) { return {bar_text(value, max, columns, "▆", "▁"), style}; }

Span foe_bar(int value, int max, int columns) { return {bar_text(value, max, columns, "■", "·"), style::bad}; }

void draw_hints(Area row, const std::vector<ui::Hint>& hints) {
  for (const ui::Hint& hint : hints) {
    if (columns_of(hint.keys) + columns_of(hint.meaning) + 1 > row.width()) return;
    row.write(hint.keys, style::accent).write(" ").write(hint.meaning, style::faint).cut_left(2);
  }
}

}  // namespace fray::terminal
