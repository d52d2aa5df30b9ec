#include <algorithm>

#include <fmt/format.h>

#include "panels.hpp"
#include "text.hpp"

namespace fray::terminal {
namespace {

constexpr int card_rows = 8;
constexpr int narrowest_card = 14;
constexpr int widest_card = 22;
// What the fighters or the map keep above the cards.
constexpr int least_other_rows = 12;
// From this width, a card's line has room for its text.
constexpr int wordy_columns = 40;

Line hand_heading(const ui::Hand& hand) {
  Line heading{{{hand.title, style::strong}}};
  for (const ui::Gauge& gauge : hand.purse) {
    const std::string most = gauge.max > 0 ? fmt::format("/{}", gauge.max) : "";
    heading.right.push_back(
        {fmt::format("{}{} {}{}", heading.right.empty() ? "" : "  ", gauge.label, gauge.value, most), style::accent});
  }
  return heading;
}

bool is_dim(const ui::Slot& card) { return card.state == ui::Slot::State::unavailable; }

Span price_span(const ui::Slot& card) {
  return {card.price.empty() ? " - " : '(' + card.price + ')', is_dim(card) ? style::faint : style::notice};
}

void draw_card(Area area, const ui::Slot& card) {
  const Span title = slot_span(card);
  Area inside = area.framed(card.title, card.highlighted ? style::badge(style::accent) : title.style);
  draw_line(inside.cut_top(1), {{price_span(card), {' ' + card.tags, style::faint}}});
  if (card.key != 0) area.row(area.height() - 1).write_centred(' ' + client::name_of(card.key) + ' ', style::accent);
  if (!card.gist.text.empty()) inside.cut_bottom(1).write(card.gist.text, style::of(card.gist.tone));
  if (!card.variables.empty()) inside.cut_bottom(1).write(card.variables, style::accent);
  std::vector<std::string> lines = wrap(card.text, inside.width());
  const int rows = inside.height();
  // The last row runs over, and so ends in an ellipsis.
  if (rows > 0 && std::ssize(lines) > rows) lines[rows - 1] += ' ' + lines[rows];
  for (const std::string& line : lines) inside.cut_top(1).write(line, is_dim(card) ? style::faint : style::plain);
}

}  // namespace

Section hand_section(const ui::Hand& hand, int columns) {
  Section section{.heading = hand_heading(hand), .weight = 6};
  for (const ui::Slot& card : hand.cards) {
    if (card.highlighted || card.state == ui::Slot::State::aiming)
      section.focus = static_cast<int>(section.lines.size());
    Line& line = section.lines.emplace_back(Line{{key_span(card), price_span(card), {" "}, slot_span(card)}});
    if (!card.variables.empty()) line.left.push_back({' ' + card.variables, style::accent});
    if (columns >= wordy_columns) line.left.push_back({"  " + card.text, style::faint});
    // A reason is too long for here, and shows when the card is highlighted.
    if (!is_dim(card) && !card.gist.text.empty()) line.right = {{' ' + card.gist.text, style::of(card.gist.tone)}};
  }
  if (hand.cards.empty()) section.lines.push_back({{{"   Empty.", style::faint}}});
  return section;
}

bool draw_cards(Area& area, const ui::Hand& hand) {
  const int width = std::min(area.width() / std::max(static_cast<int>(hand.cards.size()), 1), widest_card);
  if (width < narrowest_card || area.height() <= card_rows + least_other_rows) return false;
  Area row = area.cut_bottom(card_rows);
  draw_rule(area.cut_bottom(1), hand_heading(hand));
  for (const ui::Slot& card : hand.cards) draw_card(row.cut_left(width), card);
  return true;
}

Section piles_section(const ui::Hud& hud, int columns) {
  Section section{.heading = {{{"Piles", style::strong}}}, .weight = 3};
  std::vector<Span> notes;
  notes.reserve(hud.piles.size());
  for (const ui::Zone& pile : hud.piles) notes.push_back({fmt::format("{} {}", pile.title, pile.count)});
  add_notes(section.lines, notes, columns);
  return section;
}

Section equipment_section(const ui::Hud& hud) {
  Section section{.heading = {{{"Equipment", style::strong}}}, .weight = 2};
  for (const ui::Zone& zone : hud.equipment) {
    for (const ui::Slot& item : zone.items) {
      section.lines.push_back(
          {{{"   " + item.title}, {&item == zone.items.data() ? "  " + zone.title : "", style::faint}}});
    }
    if (zone.hidden && zone.count > 0) section.lines.push_back({{{fmt::format("   {} {}", zone.title, zone.count)}}});
  }
  return section;
}

Section variables_section(const ui::Hud& hud, int columns) {
  Section section{.heading = {{{"Battle", style::strong}}}, .weight = 2};
  std::vector<Span> notes;
  notes.reserve(hud.variables.size());
  for (const std::string& variable : hud.variables) notes.push_back({variable, style::notice});
  add_notes(section.lines, notes, columns);
  return section;
}

}  // namespace fray::terminal
