#pragma once

#include <vector>

#include "area.hpp"
#include "fray/client/ui/hud.hpp"

// Panels are made as lines of styled text first, so that a layout can measure them and share out the rows.
namespace fray::terminal {

namespace ui = client::ui;

struct Span {
  std::string text;
  Style style;
};

// What is on the left is cut short to leave room for what is on the right.
struct Line {
  std::vector<Span> left;
  std::vector<Span> right;
};

struct Section {
  // Drawn in a rule. Without lines a section is left out.
  Line heading;
  std::vector<Line> lines;
  // Its share of the rows when there are too few.
  int weight = 1;
  // Which lines matter most when some must go: those around this one.
  int focus = 0;
};

void draw_line(Area row, const Line& line);
void draw_rule(Area row, const Line& heading);
void draw_sections(Area area, std::vector<Section> sections);

std::vector<Line> wrapped(const client::Sentence& sentence, int columns);
// They flow on from line to line, indented.
void add_notes(std::vector<Line>& lines, const std::vector<Span>& notes, int columns);
Span bar(int value, int max, int columns, Style style);
// Of another shape, so that it is no friend's even without colour.
Span foe_bar(int value, int max, int columns);
// "? help  Esc menu", as many as fit.
void draw_hints(Area row, const std::vector<ui::Hint>& hints);

}  // namespace fray::terminal
