#include <array>

#include <fmt/format.h>

#include "fray/simulate/columns.hpp"
#include "fray/simulate/reports.hpp"
#include "fray/simulate/wording.hpp"
#include "fray/support/text.hpp"

namespace fray::simulate {
namespace {

std::string bar(std::int64_t part, std::int64_t whole) {
  constexpr std::int64_t longest = 16;
  std::string text;
  for (std::int64_t left = whole == 0 ? 0 : ((part * longest) + (whole / 2)) / whole; left > 0; --left) text += "█";
  return text;
}

std::string sparkline(const std::vector<Bin>& bins) {
  constexpr std::array levels{"·", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const std::int64_t most = std::ranges::max(bins, {}, &Bin::matches).matches;
  std::string text;
  for (const Bin& bin : bins) text += levels[((bin.matches * (std::ssize(levels) - 1)) + most - 1) / most];
  return text;
}

Row score_heading(const char* subject) { return {subject, "Wins", "Of", "Rate", "95% interval", ""}; }

Row score_row(std::string_view label, const Score& score) {
  const Rate rate = rate_of(score);
  return {printable(label), fmt::to_string(score.wins),   fmt::to_string(score.played), percent(rate.value),
          interval(rate),   bar(score.wins, score.played)};
}

std::string scores(const Summary& summary) {
  std::vector<Row> teams{score_heading("Team")};
  for (const auto& [name, score] : summary.teams) teams.push_back(score_row(name, score));
  if (summary.undecided > 0) teams.push_back(score_row("(no winner)", {summary.undecided, summary.matches}));
  std::vector<Row> classes{score_heading("Class")};
  for (const auto& [name, score] : summary.classes) classes.push_back(score_row(name, score));
  std::vector<Row> matchups{score_heading("Matchup")};
  for (const auto& [pair, score] : summary.matchups) {
    if (pair.first < pair.second) matchups.push_back(score_row(pair.first + " v " + pair.second, score));
  }
  return lay_out(teams, 1) + lay_out(classes, 1) + lay_out(matchups, 1);
}

std::string endings(const Summary& summary) {
  std::vector<Row> rows{{"Ending", "Matches", ""}};
  for (const auto& [reason, count] : summary.endings)
    rows.push_back({reason, fmt::to_string(count), bar(count, summary.matches)});
  return lay_out(rows, 1);
}

std::string lengths(const Summary& summary) {
  std::vector<Row> rows{{"Length", "Min", "Median", "Mean", "90%", "Max", "Min to max"}};
  for (const auto& [unit, counts] : summary.lengths) {
    const Spread spread = spread_of(counts);
    rows.push_back({unit, fmt::to_string(spread.min), fmt::to_string(spread.median), fmt::format("{:.1f}", spread.mean),
                    fmt::to_string(spread.p90), fmt::to_string(spread.max), sparkline(spread.histogram)});
  }
  return lay_out(rows, 1);
}

std::string outputs(const Summary& summary) {
  const auto a_match = [&](std::int64_t total) {
    return total == 0 ? "-" : fmt::format("{:.1f}", static_cast<double>(total) / static_cast<double>(summary.matches));
  };
  std::int64_t most = 0;
  for (const auto& [means, output] : summary.outputs) most = std::max(most, output.damage + output.healing);
  std::vector<Row> rows{{"Actor", "Source (each match)", "Uses", "Damage", "Healing", "Drain", ""}};
  for (const auto& [means, output] : summary.outputs) {
    rows.push_back({means.actor.empty() ? "-" : printable(means.actor), printable(means.cause + " " + means.name),
                    a_match(output.uses), a_match(output.damage), a_match(output.healing), a_match(output.drain),
                    bar(output.damage + output.healing, most)});
  }
  return lay_out(rows, 2);
}

Row change_cells(const Pairs& pairs) {
  const Rate change = change_of(pairs);
  const char* way = change.value > 0 ? "up" : "down";
  return {points(change.value), points_interval(change), is_clear(change) ? way : ""};
}

Row joined(Row row, const Row& more) {
  row.insert(row.end(), more.begin(), more.end());
  return row;
}

std::string changes(const Comparison& comparison, const std::string& title, const std::string& from,
                    const std::string& to) {
  std::vector<Row> rows{{title, "Pairs", from, to, "Change", "95% interval", ""}};
  for (const auto& [name, pairs] : comparison.rates) {
    if (name.is_reversed()) continue;
    rows.push_back(joined({full_label(name), fmt::to_string(pairs.played), percent(rate_of(pairs.first()).value),
                           percent(rate_of(pairs.second()).value)},
                          change_cells(pairs)));
  }
  return lay_out(rows, 1);
}

std::string heading(const Study& study) {
  const Run& run = study.runs[0];
  std::string text =
      fmt::format("{}: {}{}, seed {}\nBots: {}\n", printable(run.plan.pack->rules->name + "/" + run.plan.scenario),
                  count_of_matches(run.summary.matches), study.sweep ? " for each value" : "", quote(run.plan.seed),
                  names_of_bots(run.plan));
  for (const Change& change : std::span(run.changes).first(run.changes.size() - (study.sweep ? 1 : 0)))
    text += fmt::format("Set: {}\n", printable(change.text()));
  if (!study.sweep) return text;
  return text + fmt::format("Swept: {}, with changes in points from {}\n", printable(study.sweep->pointer),
                            printable(name_of_baseline(study)));
}

std::string swept_value(const Run& run) { return printable(as_typed(run.changes.back().value)); }

std::string swept_rate(const Study& study, const RateName& name) {
  std::vector<Row> rows{{full_label(name), "Wins", "Of", "Rate", "95% interval", "Change", "95% interval", ""}};
  for (const Run& run : study.runs) {
    const std::map<RateName, Score> all = run.summary.scores();
    if (!all.contains(name)) continue;
    Row row = score_row(swept_value(run), all.at(name));
    row.pop_back();
    const auto pairs = run.difference.rates.find(name);
    rows.push_back(joined(row, pairs == run.difference.rates.end() ? Row(3) : change_cells(pairs->second)));
  }
  return lay_out(rows, 1);
}

std::string sweep(const Study& study) {
  std::string text;
  for (const RateName& name : rates_in(study)) text += swept_rate(study, name);
  std::vector<Row> rows{{"Value", "No winner", "Median turns", "Median ticks", ""}};
  std::string verdicts;
  for (const Run& run : study.runs) {
    const auto median = [&](const char* unit) {
      return fmt::to_string(spread_of(run.summary.lengths.at(unit)).median);
    };
    rows.push_back({swept_value(run), fmt::to_string(run.summary.undecided), median("turns"), median("ticks"), ""});
    const std::string verdict = printable(verdict_on_bots(study, run)) + "\n";
    verdicts = run.bot_check.matches == 0 ? verdict : fmt::format("{}{}: {}", verdicts, swept_value(run), verdict);
  }
  return text + lay_out(rows, 1) + "\n" + verdicts;
}

}  // namespace

std::string as_table(const Study& study) {
  if (study.sweep) return heading(study) + sweep(study);
  const Run& run = study.runs[0];
  const Summary& summary = run.summary;
  return heading(study) + scores(summary) + changes(run.difference, "From the other pack", "Other", "This") +
         endings(summary) + lengths(summary) + outputs(summary) +
         changes(run.bot_check, "With other bots", "As played", std::string(engine::name_of(study.check_bot))) + "\n" +
         printable(verdict_on_bots(study, run)) + "\n";
}

}  // namespace fray::simulate
