#include <algorithm>

#include <fmt/format.h>

#include "panels.hpp"
#include "text.hpp"

namespace fray::terminal {
namespace {

// Asked, applied, and the HP after.
using Amounts = std::array<std::string, 3>;

Amounts amounts_of(const ui::LedgerRow& row) {
  const auto with_sign = [](int amount) { return amount == 0 ? "0" : fmt::format("{:+}", amount); };
  return {with_sign(row.asked), with_sign(row.applied), std::to_string(row.hp)};
}

}  // namespace

Section ledger_section(const ui::Hud& hud, int width) {
  const Amounts headings{"asked", "applied", "HP"};
  std::array<std::size_t, 3> widths{};
  const auto measure = [&](const Amounts& amounts) {
    for (std::size_t i = 0; i < widths.size(); ++i) widths[i] = std::max(widths[i], amounts[i].size());
  };
  const auto columns = [&](const Amounts& amounts) {
    return fmt::format("{:>{}} {:>{}} {:>{}}", amounts[0], widths[0], amounts[1], widths[1], amounts[2], widths[2]);
  };
  measure(headings);
  for (const ui::Ledger& ledger : hud.ledgers) {
    for (const ui::LedgerRow& row : ledger.rows) measure(amounts_of(row));
  }

  Section section{.heading = {{{"Ledger", style::strong}}, {{columns(headings), style::faint}}}, .weight = 4};
  for (const ui::Ledger& ledger : hud.ledgers) {
    if (&ledger != &hud.ledgers.front()) section.lines.push_back({{{ledger.owner, style::strong}}});
    for (const ui::LedgerRow& row : ledger.rows) {
      const Style tone = row.asked < 0 ? style::bad : style::good;
      section.lines.push_back({{{' ' + row.cause, tone}}, {{columns(amounts_of(row)), tone}}});
      for (const std::string& part : wrap(row.note, width - 3))
        section.lines.push_back({{{"   " + part, style::faint}}});
    }
  }
  if (section.lines.empty()) section.lines.push_back({{{" No change to HP yet.", style::faint}}});
  section.focus = static_cast<int>(section.lines.size()) - 1;
  return section;
}

}  // namespace fray::terminal
