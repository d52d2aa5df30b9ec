#include <fmt/core.h>

#include "fray/simulate/page/bars.hpp"
#include "fray/simulate/page/death_maps.hpp"
#include "fray/simulate/page/markup.hpp"
#include "fray/simulate/page/plots.hpp"
#include "fray/simulate/page/style.hpp"
#include "fray/simulate/reports.hpp"
#include "fray/simulate/wording.hpp"

namespace fray::simulate {
namespace {

// Even if some text were not escaped, it could run and fetch nothing.
constexpr std::string_view page_head = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
)";

std::string histograms(const Summary& summary) {
  std::string figures;
  for (const char* unit : {"turns", "ticks", "steps"}) {
    const Spread spread = spread_of(summary.lengths.at(unit));
    // In real time there are no turns.
    if (spread.max == 0) continue;
    figures += figure(fmt::format("In {} <small>median {}, 90% within {}</small>", unit, spread.median, spread.p90),
                      histogram(spread));
  }
  return gallery(figures);
}

std::string verdict(const Study& study, const Run& run) {
  return fmt::format("<p class=\"verdict{}\">{}</p>\n", depends_on_bots(run.bot_check) ? " large" : "",
                     escaped(verdict_on_bots(study, run)));
}

std::string sections_of(const Study& study, const Run& run) {
  const Summary& summary = run.summary;
  constexpr std::string_view of_changes = "in points, with its 95% interval. A grey change may be chance.";
  return verdict(study, run) +
         section("Teams", "Wins of all matches. The band is the 95% interval, and the dashes mark 50%.",
                 rate_bars(summary, Subject::team)) +
         section("Classes", "Wins against teams without that class.", rate_bars(summary, Subject::actor_class)) +
         section("Matchups", "How often the row's class beats the column's, with the 95% interval.",
                 matchup_matrix(summary)) +
         section("Difference",
                 fmt::format("The change from {} on the same seeds, {}", shown(name_of_baseline(study)), of_changes),
                 change_bars(run.difference)) +
         section("Length", "How many matches lasted how long.", histograms(summary)) +
         section("Endings", "How many matches ended in each way.", ending_bars(summary)) +
         section("Damage by source",
                 R"(HP of <b class="orange">damage</b> and <b class="blue">healing</b> in an average match.)",
                 source_bars(summary)) +
         section("Where actors die", "By team. A floor that is drawn anew for each match shows no walls.",
                 death_maps(summary)) +
         section("With other bots",
                 fmt::format("The change when {} bots play the first {} again, {}", engine::name_of(study.check_bot),
                             count_of_matches(run.bot_check.matches), of_changes),
                 change_bars(run.bot_check));
}

std::string sweep_sections(const Study& study) {
  std::string curves;
  for (const RateName& name : rates_in(study))
    curves += figure(fmt::format("<small>{}</small> {}", name.kind(), shown(name.label())), sweep_curve(study, name));
  std::string runs;
  for (const Run& run : study.runs) {
    runs += fmt::format("<details{}><summary>{}</summary>\n{}</details>\n", runs.empty() ? " open" : "",
                        shown(run.changes.back().text()), sections_of(study, run));
  }
  return section("Sweep", "Win rates for each value of " + shown(study.sweep->pointer) + ", with 95% intervals.",
                 gallery(curves)) +
         section("Each value", "Open one for its whole report.", runs);
}

}  // namespace

std::string as_html(const Study& study) {
  const Run& run = study.runs[0];
  const std::string title = run.plan.pack->rules->name + "/" + run.plan.scenario;
  std::string facts = fmt::format("{}{} · seed {} · bots: {}", count_of_matches(run.summary.matches),
                                  study.sweep ? " for each value" : "", shown(run.plan.seed), names_of_bots(run.plan));
  if (!run.plan.setup.empty()) facts += " · with a setup";
  for (const Change& change : std::span(run.changes).first(run.changes.size() - (study.sweep ? 1 : 0)))
    facts += "<br>Set: " + shown(change.text());
  return fmt::format("{}<title>{}</title>\n<style>{}</style></head>\n<body><h1>{}</h1><p>{}</p>\n{}</body></html>\n",
                     page_head, escaped(title), page_style, shown(title), facts,
                     study.sweep ? sweep_sections(study) : sections_of(study, run));
}

}  // namespace fray::simulate
