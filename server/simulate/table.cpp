#include <array>

#include <fmt/format.h>

#include "fray/simulate/reports.hpp"
#include "fray/simulate/statistics.hpp"
#include "fray/support/text.hpp"

namespace fray::simulate {
namespace {

using Row = std::vector<std::string>;

// In a terminal's columns. Padding to a known width shows how much of it the text took.
std::size_t width_of(const std::string& text) {
  const std::size_t room = 2 * text.size();
  return room - (fmt::formatted_size("{:{}}", text, room) - text.size());
}

// The first `labels` columns and the last are set left, and the figures between them right.
std::string lay_out(const std::vector<Row>& rows, std::size_t labels) {
  if (rows.size() < 2) return {};
  std::vector<std::size_t> widths(rows.front().size());
  for (const Row& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], width_of(row[column]));
  }
  std::string text = "\n";
  for (const Row& row : rows) {
    for (std::size_t column = 0; column + 1 < row.size(); ++column) {
      const std::string padding(widths[column] - width_of(row[column]), ' ');
      text += (column < labels ? row[column] + padding : padding + row[column]) + "  ";
    }
    text += row.back();
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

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
  return {printable(label),
          fmt::to_string(score.wins),
          fmt::to_string(score.played),
          fmt::format("{:.1f}%", 100 * rate.value),
          fmt::format("{:.1f}-{:.1f}%", 100 * rate.low, 100 * rate.high),
          bar(score.wins, score.played)};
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

}  // namespace

std::string as_table(const Plan& plan, const Summary& summary) {
  return fmt::format("{}: {} {}, seed {}\n", printable(plan.pack->rules->name + "/" + plan.scenario), summary.matches,
                     summary.matches == 1 ? "match" : "matches", quote(plan.seed)) +
         scores(summary) + endings(summary) + lengths(summary) + outputs(summary);
}

}  // namespace fray::simulate
