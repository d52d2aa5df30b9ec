#include "fray/simulate/page/bars.hpp"

#include <cmath>

#include <fmt/core.h>

#include "fray/simulate/page/markup.hpp"
#include "fray/simulate/wording.hpp"

namespace fray::simulate {
namespace {

// Places along a bar run from 0 to 1.
std::string block(double from, double to, std::string_view style) {
  return fmt::format(R"(<rect class="{}" x="{:.2f}%" width="{:.2f}%" y="2" height="14"/>)", style, 100 * from,
                     100 * (to - from));
}

std::string dot_in_interval(const Rate& rate, std::string_view colour) {
  return block(0, 1, "track") + block(rate.low, rate.high, fmt::format("{} faint", colour)) +
         fmt::format(
             R"(<line class="middle" x1="50%" x2="50%" y2="18"/><circle class="{}" cx="{:.2f}%" cy="9" r="5"/>)",
             colour, 100 * rate.value);
}

std::string bar_row(std::string_view label, std::string_view shapes, std::string_view figures) {
  return fmt::format("<span>{}</span><svg aria-hidden=\"true\">{}</svg><span>{}</span>\n", label, shapes, figures);
}

std::string bars(const std::string& rows) { return rows.empty() ? "" : "<div class=\"bars\">" + rows + "</div>"; }

std::string rate_row(std::string_view label, const Score& score, std::string_view colour) {
  const Rate rate = rate_of(score);
  return bar_row(label, dot_in_interval(rate, colour),
                 fmt::format("<b>{}</b> <small>{} of {}</small>", percent(rate.value), interval(rate), score.played));
}

std::string matrix_cell(const Score& score) {
  const Rate rate = rate_of(score);
  const std::string colour = fmt::format("rgba(var(--{}),{:.2f})", rate.value >= 0.5 ? "blue" : "orange",
                                         0.04 + (1.1 * std::abs(rate.value - 0.5)));
  return fmt::format(R"(<td style="background:{}" title="{} of {}"><b>{:.0f}%</b><small>{:.0f}-{:.0f}</small></td>)",
                     colour, score.wins, score.played, 100 * rate.value, 100 * rate.low, 100 * rate.high);
}

double share(std::int64_t part, std::int64_t whole) { return static_cast<double>(part) / static_cast<double>(whole); }

}  // namespace

std::string rate_bars(const Summary& summary, Subject subject) {
  std::string rows;
  for (const auto& [name, score] : summary.scores()) {
    if (name.subject == subject) rows += rate_row(shown(name.name), score, "blue");
  }
  if (subject == Subject::team && summary.undecided > 0)
    rows += rate_row("<i>no winner</i>", {summary.undecided, summary.matches}, "plain");
  return bars(rows);
}

std::string change_bars(const Comparison& comparison) {
  double widest = 0.05;
  for (const auto& [name, pairs] : comparison.rates) {
    if (!name.is_reversed()) widest = std::max({widest, change_of(pairs).high, -change_of(pairs).low});
  }
  const auto place = [&](double change) { return 0.5 + (change / widest / 2); };
  std::string rows;
  for (const auto& [name, pairs] : comparison.rates) {
    if (name.is_reversed()) continue;
    const Rate change = change_of(pairs);
    const char* colour = change.value > 0 ? "blue" : "orange";
    rows += bar_row(fmt::format("<small>{}</small> {}", name.kind(), shown(name.label())),
                    dot_in_interval({place(change.value), place(change.low), place(change.high)},
                                    is_clear(change) ? colour : "plain"),
                    fmt::format("<b>{}</b> <small>{}</small>", points(change.value), points_interval(change)));
  }
  return bars(rows);
}

std::string ending_bars(const Summary& summary) {
  std::string rows;
  for (const auto& [reason, count] : summary.endings) {
    rows += bar_row(shown(reason), block(0, 1, "track") + block(0, share(count, summary.matches), "blue"),
                    fmt::format("<b>{}</b>", count));
  }
  return bars(rows);
}

std::string source_bars(const Summary& summary) {
  std::vector<std::pair<Means, Output>> sources(summary.outputs.begin(), summary.outputs.end());
  const auto size_of = [](const auto& source) { return source.second.damage + source.second.healing; };
  std::erase_if(sources, [&](const auto& source) { return size_of(source) <= 0; });
  std::ranges::stable_sort(sources, std::greater(), size_of);
  const auto left_out = std::max<std::ptrdiff_t>(std::ssize(sources) - limits::drawn_sources, 0);
  sources.resize(sources.size() - left_out);
  std::string rows;
  for (const auto& [means, output] : sources) {
    const double damage = share(output.damage, size_of(sources[0]));
    const double healing = share(output.healing, size_of(sources[0]));
    std::string figures;
    if (output.damage > 0) figures += fmt::format("<b>{:.1f}</b>", share(output.damage, summary.matches));
    if (output.healing > 0)
      figures += fmt::format(" <small>heals</small> <b>{:.1f}</b>", share(output.healing, summary.matches));
    rows += bar_row(fmt::format("<small>{}</small> {}", shown(means.actor), shown(means.cause + " " + means.name)),
                    block(0, damage, "orange") + block(damage, damage + healing, "blue"), figures);
  }
  return bars(rows) +
         (left_out > 0 ? fmt::format("<p class=\"note\">{} smaller sources are left out.</p>", left_out) : "");
}

std::string matchup_matrix(const Summary& summary) {
  if (summary.matchups.empty()) return {};
  std::string heads;
  std::string rows;
  for (const auto& [name, overall] : summary.classes) {
    heads += "<th scope=\"col\">" + shown(name) + "</th>";
    rows += "<tr><th scope=\"row\">" + shown(name) + "</th>";
    for (const auto& rival : summary.classes) {
      const auto found = summary.matchups.find({name, rival.first});
      rows += found == summary.matchups.end() ? "<td></td>" : matrix_cell(found->second);
    }
    rows += "</tr>\n";
  }
  return fmt::format("<div class=\"wide\"><table><thead><tr><th></th>{}</tr></thead><tbody>\n{}</tbody></table></div>",
                     heads, rows);
}

}  // namespace fray::simulate
