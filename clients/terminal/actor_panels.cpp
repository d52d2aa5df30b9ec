#include <algorithm>

#include <fmt/format.h>

#include "panels.hpp"
#include "text.hpp"

namespace fray::terminal {
namespace {

using State = ui::Slot::State;

constexpr int least_title_columns = 8;

Style style_of(const ui::Slot& slot) {
  switch (slot.state) {
    case State::ready:
      return style::plain;
    case State::aiming:
      return style::badge(style::notice);
    case State::cancellable:
    case State::held:
      return style::badge(style::good);
    default:
      return style::faint;
  }
}

}  // namespace

std::vector<Line> gauge_lines(const ui::Hud& hud, int bar_columns) {
  std::vector<Line> lines;
  for (const ui::Gauge& gauge : hud.gauges) {
    Line& line = lines.emplace_back(Line{{{"   " + gauge.label}}, {{std::to_string(gauge.value)}}});
    if (gauge.max == 0) continue;
    line.right = {bar(gauge.value, gauge.max, bar_columns, style::accent),
                  {fmt::format(" {:>7}", fmt::format("{}/{}", gauge.value, gauge.max))}};
  }
  return lines;
}

Span slot_span(const ui::Slot& slot) { return {slot.title, style_of(slot)}; }

Span key_span(const ui::Slot& slot) {
  return {fmt::format("{}{:1} ", slot.highlighted ? "▸" : " ", client::name_of(slot.key)), style::accent};
}

Section slots_section(std::string title, const std::vector<ui::Slot>& slots, int columns) {
  Section section{.heading = {{{std::move(title), style::strong}}}, .weight = 2};
  for (const ui::Slot& slot : slots) {
    if (slot.highlighted || slot.state == State::aiming) section.focus = static_cast<int>(section.lines.size());
    const Span key = key_span(slot);
    section.lines.push_back({{key, slot_span(slot)}});
    // A note that would leave little of the title goes below it.
    const int room = columns - columns_of(key.text) - columns_of(slot.note) - 1;
    if (room < std::min(columns_of(slot.title), least_title_columns)) section.lines.emplace_back();
    section.lines.back().right = {{' ' + slot.note, slot.cooldown > 0 ? style::notice : style::faint}};
  }
  return section;
}

Section orders_section(const ui::Hud& hud) {
  Section section{.heading = {{{"Orders", style::strong}}}, .weight = 2};
  for (const std::string& order : hud.orders) section.lines.push_back({{{"   " + order, style::notice}}});
  return section;
}

}  // namespace fray::terminal
