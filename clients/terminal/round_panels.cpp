#include <algorithm>

#include <fmt/format.h>

#include "panels.hpp"

namespace fray::terminal {

std::vector<Line> clash_lines(const ui::Hud& hud) {
  std::vector<Line> lines;
  if (hud.clash.empty()) return lines;
  const bool has_criticals = std::ranges::any_of(
      hud.clash, [](const ui::Combatant& side) { return !side.critical.empty() && side.critical != "0%"; });
  const auto columns = [&](std::string_view hp, std::string_view damage, std::string_view hit,
                           std::string_view critical) {
    return fmt::format(" {:<10} {:>5} {:>4}{}", hp, damage, hit, has_criticals ? fmt::format(" {:>4}", critical) : "");
  };
  lines.push_back({{{"Forecast", style::strong}}, {{columns("HP", "deals", "hit", "crit"), style::faint}}});
  for (const ui::Combatant& side : hud.clash) {
    Line& line = lines.emplace_back(Line{{{side.fighter.name, style::bold(style::of(side.fighter.color))}}});
    if (!side.fate.empty())
      line.right = {{" "}, {side.fate, style::badge(side.fighter.is_foe ? style::good : style::bad)}};
    line.right.push_back(
        {columns(side.hp, side.damage.empty() ? "–" : side.damage, side.hit, side.critical), style::strong});
  }
  return lines;
}

void draw_herald(Area area, const ui::Herald& herald) {
  const Area band = area.centred(area.width(), 3);
  const Style look = style::badge(style::of(herald.title.tone));
  band.fill(L' ', look);
  band.row(1).write_centred(client::joined({herald.round, herald.title.text}, " · "), look);
}

}  // namespace fray::terminal
