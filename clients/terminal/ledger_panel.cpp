#include <algorithm>
#include <cstdlib>

#include "panels.hpp"

namespace fray::terminal {
namespace {

struct Row {
  std::string label;
  // Asked, applied, and the HP after.
  std::array<std::string, 3> amounts;
  Style style;
};

Row row_for(const client::Match& match, const protocol::Factor& factor) {
  const bool harms = factor.effect == "damage" || factor.effect == "drain" || factor.asked < 0;
  const auto with_sign = [&](int amount) { return (harms ? "-" : "+") + std::to_string(std::abs(amount)); };
  return {client::label_of(match, factor),
          {with_sign(factor.asked), factor.applied == 0 ? "0" : with_sign(factor.applied), std::to_string(factor.hp)},
          harms ? style::bad : style::good};
}

std::vector<Row> rows_of(const client::Match& match) {
  std::vector<Row> rows;
  for (const protocol::Entity& entity : match.state.entities) {
    if (entity.ledger.empty()) continue;
    // The factors of one actor on its own turn need no heading.
    if (!rows.empty() || !match.state.turn || match.state.turn->actor != entity.id) {
      rows.push_back({.label = client::label_of(match, entity), .style = style::strong});
    }
    for (const protocol::Factor& factor : entity.ledger) rows.push_back(row_for(match, factor));
  }
  return rows;
}

}  // namespace

void draw_ledger(Area area, const client::Match& match) {
  Area inside = area.framed("This turn's ledger");
  std::vector<Row> rows = rows_of(match);
  if (rows.empty()) {
    inside.write("No change to HP yet.", style::faint);
    return;
  }
  const auto hidden = std::max<std::ptrdiff_t>(std::ssize(rows) - std::max(inside.height() - 1, 0), 0);
  rows.erase(rows.begin(), rows.begin() + hidden);
  rows.insert(rows.begin(),
              {hidden > 0 ? std::to_string(hidden) + " earlier" : "", {"asked", "applied", "HP"}, style::faint});

  for (int column = 2; column >= 0; --column) {
    std::size_t widest = 0;
    for (const Row& row : rows) widest = std::max(widest, row.amounts[column].size());
    Area strip = inside.cut_right(static_cast<int>(widest) + 1);
    for (const Row& row : rows) strip.cut_top(1).write_right(row.amounts[column], row.style);
  }
  for (const Row& row : rows) inside.cut_top(1).write(row.label, row.style);
}

}  // namespace fray::terminal
