#include <fmt/core.h>

#include "fray/simulate/reports.hpp"
#include "fray/simulate/wording.hpp"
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
  explicit Rows(bool is_sweep)
      : text_(fmt::format("section,name,detail,measure,value{}\r\n", is_sweep ? ",swept" : "")) {}

  void begin_value(const std::string& value) {
    const bool is_number = value.find_first_not_of("0123456789.-") == std::string::npos;
    ending_ = "," + (is_number ? value : cell(as_typed(value))) + "\r\n";
  }

  void about(std::string_view section, std::string_view name, std::string_view detail = {}) {
    subject_ = fmt::format("{},{},{}", section, cell(name), cell(detail));
  }

  void add(std::string_view measure, std::int64_t value) {
    text_ += fmt::format("{},{},{}{}", subject_, measure, value, ending_);
  }
  void add(std::string_view measure, double value) {
    text_ += fmt::format("{},{},{:.4f}{}", subject_, measure, value, ending_);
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
  std::string ending_ = "\r\n";
  std::string text_;
};

void add_summary(Rows& rows, const Summary& summary) {
  rows.about("total", "");
  rows.add("matches", summary.matches);
  rows.add("undecided", summary.undecided);
  for (const auto& [name, score] : summary.scores()) {
    rows.about(name.kind(), name.name, name.against);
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
}

void add_comparison(Rows& rows, std::string_view section, const Comparison& comparison) {
  for (const auto& [name, pairs] : comparison.rates) {
    const Rate change = change_of(pairs);
    rows.about(fmt::format("{}_{}", name.kind(), section), name.name, name.against);
    rows.add("pairs", pairs.played);
    rows.add("from", rate_of(pairs.first()).value);
    rows.add("to", rate_of(pairs.second()).value);
    rows.add("change", change.value);
    rows.add("low", change.low);
    rows.add("high", change.high);
  }
}

void add_bots(Rows& rows, const Study& study, const Run& run) {
  std::int64_t seat = 0;
  for (const bots::Kind kind : run.plan.bots_by_seat()) {
    rows.about("bot", engine::name_of(kind), std::to_string(seat++));
    rows.add("matches", run.summary.matches);
  }
  if (run.bot_check.matches == 0) return;
  rows.about("bot_check", engine::name_of(study.check_bot));
  rows.add("matches", run.bot_check.matches);
  rows.add("depends", std::int64_t{depends_on_bots(run.bot_check) ? 1 : 0});
  add_comparison(rows, "bot_check", run.bot_check);
}

}  // namespace

std::string as_csv(const Study& study) {
  Rows rows(study.sweep.has_value());
  for (const Run& run : study.runs) {
    if (study.sweep) rows.begin_value(run.changes.back().value);
    add_summary(rows, run.summary);
    add_comparison(rows, "difference", run.difference);
    add_bots(rows, study, run);
  }
  return std::move(rows).text();
}

}  // namespace fray::simulate
