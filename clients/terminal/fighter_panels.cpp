#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "panels.hpp"
#include "text.hpp"

namespace fray::terminal {
namespace {

// What a pool's name and numbers need, beside its bar.
constexpr int pool_text_columns = 22;

int width_of(const std::vector<Span>& spans) {
  int sum = 0;
  for (const Span& span : spans) sum += columns_of(span.text);
  return sum;
}

Style health_style(int hp, int max_hp) {
  if (std::int64_t{hp} * 4 <= max_hp) return style::bad;
  return std::int64_t{hp} * 2 <= max_hp ? style::notice : style::good;
}

std::vector<Span> health_spans(int hp, int max_hp, bool is_foe, int bar_columns) {
  return {{" "},
          is_foe ? foe_bar(hp, max_hp, bar_columns) : bar(hp, max_hp, bar_columns, health_style(hp, max_hp)),
          {fmt::format(" {:>7}", fmt::format("{}/{}", hp, max_hp))}};
}

Span glyph_span(const ui::Fighter& fighter) {
  return {fighter.glyph.empty() ? " " : fighter.glyph, style::bold(style::of(fighter.color))};
}

Line name_line(const ui::Fighter& fighter, bool marks_selection, int bar_columns) {
  Line line;
  Style name = fighter.alive && !fighter.done ? style::plain : style::faint;
  if (fighter.targeted) {
    line.left.push_back({"»", style::bold(style::notice)});
    name = style::badge(style::notice);
  } else if (fighter.selected && marks_selection) {
    line.left.push_back({"▸", style::accent});
    name = style::accent;
  } else {
    const char* const idle = fighter.done ? "✓" : " ";
    line.left.push_back({fighter.in_range ? "›" : idle, style::notice});
  }
  line.left.insert(line.left.end(), {glyph_span(fighter), {" "}, {fighter.name, name}});
  if (!fighter.alive) {
    line.right = {{" dead", style::faint}};
  } else if (!fighter.pooled) {
    line.right = health_spans(fighter.hp, fighter.max_hp, fighter.is_foe, bar_columns);
  }
  return line;
}

// Bars give way to long names.
int bar_columns_for(const ui::Hud& hud, int columns) {
  constexpr int other_columns = 12;
  constexpr int shortest_bar = 4;
  int room = columns / 4;
  for (const auto* side : {&hud.friends, &hud.foes}) {
    for (const ui::Fighter& fighter : *side) room = std::min(room, columns - other_columns - columns_of(fighter.name));
  }
  return std::max(room, shortest_bar);
}

void add_fighter(std::vector<Line>& lines, const ui::Fighter& fighter, const ui::Hud& hud, int columns) {
  const int bar_columns = bar_columns_for(hud, columns);
  Line& line = lines.emplace_back(name_line(fighter, hud.friends.size() > 1, bar_columns));
  std::vector<Span> notes;
  notes.reserve(fighter.whereabouts.size());
  for (const client::Sentence& note : fighter.whereabouts)
    notes.push_back({note.text, note.tone == client::Tone::plain ? style::faint : style::of(note.tone)});
  // Rows are scarce, so they go beside the name if they can.
  if (width_of(line.left) + width_of(notes) + std::ssize(notes) + width_of(line.right) <= columns) {
    for (const Span& note : std::exchange(notes, {})) line.left.insert(line.left.end(), {{" "}, note});
  }
  if (!fighter.news.text.empty())
    line.left.insert(line.left.end(), {{" "}, {fighter.news.text, style::badge(style::of(fighter.news.tone))}});
  if (!fighter.alive) return add_notes(lines, notes, columns);
  const bool has_acted = !fighter.acting && std::ranges::any_of(hud.friends, &ui::Fighter::acting);
  if (!fighter.done && !fighter.skills.empty() && has_acted) line.left.push_back({" ✓", style::faint});
  for (const ui::Slot& skill : fighter.pooled ? fighter.skills : std::vector<ui::Slot>()) {
    line.right.insert(line.right.end(), {{"  "}, slot_span(skill)});
  }

  while (fighter.pooled && !line.right.empty() && width_of(line.left) + width_of(line.right) > columns)
    line.right.pop_back();
  if (fighter.outlook && !fighter.outlook->text.text.empty()) {
    notes.push_back({fighter.outlook->text.text, style::badge(style::of(fighter.outlook->text.tone))});
  }
  for (const client::Sentence& variable : fighter.variables)
    notes.push_back({variable.text, style::bold(style::of(variable.tone))});
  if (fighter.shield > 0) notes.push_back({fmt::format("Shield {}", fighter.shield), style::accent});
  for (const client::Sentence& status : fighter.statuses) notes.push_back({status.text, style::of(status.tone)});
  add_notes(lines, notes, columns);
  if (fighter.selected) std::ranges::copy(gauge_lines(hud, bar_columns), std::back_inserter(lines));
}

}  // namespace

Section fighters_section(std::string title, const std::vector<ui::Fighter>& fighters, const ui::Hud& hud, int columns) {
  Section section{.heading = {{{std::move(title), style::strong}}}, .weight = 2};
  for (const ui::Pool& pool : hud.pools) {
    if (&fighters != (pool.friendly ? &hud.friends : &hud.foes)) continue;
    section.lines.push_back({{{' ' + pool.hp.label + " HP", style::strong}},
                             health_spans(pool.hp.value, pool.hp.max, !pool.friendly, columns - pool_text_columns)});
  }
  for (const ui::Fighter& fighter : fighters) {
    if (fighter.selected || fighter.targeted) section.focus = static_cast<int>(section.lines.size());
    add_fighter(section.lines, fighter, hud, columns);
  }
  return section;
}

// By name if they all fit, and otherwise by glyph.
Line order_line(const ui::Hud& hud, int columns) {
  if (hud.order.empty()) return {};
  std::vector<Span> names{{"Next", style::strong}};
  std::vector<Span> glyphs = names;
  for (const ui::Fighter& fighter : hud.order) {
    names.insert(names.end(), {{" › ", style::faint}, {fighter.name, style::of(fighter.color)}});
    glyphs.insert(glyphs.end(), {{" "}, glyph_span(fighter)});
  }
  return {width_of(names) < columns ? names : glyphs};
}

}  // namespace fray::terminal
