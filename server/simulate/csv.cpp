#include <fmt/core.h>

#include "fray/simulate/reports.hpp"
#include "fray/simulate/statistics.hpp"
#include "fray/support/text.hpp"

namespace fray::simulate {
namespace {

// A pack's names are someone else's text. An apostrophe keeps a spreadsheet from running one as a formula.
std::string cell(std::string_view text) {
  std::string name = printable(text);
  const std::size_t first = name.find_first_not_of(' ');
  const bool is_formula =
      first != std::string_view::npos && std::string_view("=+-@").find(name[first]) != std::string_view::npos;
  if (!is_formula && name.find_first_of(",;\"") == std::string_view::npos) return name;
  std::string quoted = is_formula ? "\"'" : "\"";
  for (const char letter : name) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

// One figure to a row, which is the form that pivot tables and data frames take.
class Rows {
 public:
  void about(std::string_view section, std::string_view name, std::string_view detail = {}) {
    subject_ = fmt::format("{},{},{}", section, cell(name), cell(detail));
  }

  void add(std::string_view measure, std::int64_t value) {
    text_ += fmt::format("{},{},{}\r\n", subject_, measure, value);
  }
  void add(std::string_view measure, double value) {
    text_ += fmt::format("{},{},{:.4f}\r\n", subject_, measure, value);
  }

  void add(const Score& score) {
    const Rate rate = rate_of(score);
    add("wins", score.wins);
    add("played", score.played);
    add("rate", rate.value);
    add("low", rate.low);
    add("high", rate.high);
  }

  std::string text() && { return std::move(text_); }

 private:
  std::string subject_;
  std::string text_ = "section,name,detail,measure,value\r\n";
};

}  // namespace

std::string as_csv(const Summary& summary) {
  Rows rows;
  rows.about("total", "");
  rows.add("matches", summary.matches);
  rows.add("undecided", summary.undecided);
  for (const auto& [name, score] : summary.teams) {
    rows.about("team", name);
    rows.add(score);
  }
  for (const auto& [name, score] : summary.classes) {
    rows.about("class", name);
    rows.add(score);
  }
  for (const auto& [pair, score] : summary.matchups) {
    rows.about("matchup", pair.first, pair.second);
    rows.add(score);
  }
  for (const auto& [reason, count] : summary.endings) {
    rows.about("ending", reason);
    rows.add("matches", count);
  }
  for (const auto& [unit, counts] : summary.lengths) {
    const Spread spread = spread_of(counts);
    rows.about("length", unit);
    rows.add("min", spread.min);
    rows.add("median", spread.median);
    rows.add("mean", spread.mean);
    rows.add("p90", spread.p90);
    rows.add("max", spread.max);
  }
  for (const auto& [means, output] : summary.outputs) {
    rows.about(means.cause, means.name, means.actor);
    rows.add("uses", output.uses);
    rows.add("damage", output.damage);
    rows.add("healing", output.healing);
    rows.add("drain", output.drain);
  }
  return std::move(rows).text();
}

}  // namespace fray::simulate
