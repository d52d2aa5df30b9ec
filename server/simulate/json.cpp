#include "fray/simulate/json_fields.hpp"
#include "fray/simulate/reports.hpp"
#include "fray/simulate/wording.hpp"

namespace fray::simulate {
namespace {

void write_spread(JsonWriter& out, const Spread& spread) {
  out.field("min", spread.min);
  out.field("median", spread.median);
  write_decimal(out, "mean", spread.mean);
  out.field("p90", spread.p90);
  out.field("max", spread.max);
  out.key("histogram").array(spread.histogram, [&](const Bin& bin) {
    out.object([&] {
      out.field("from", bin.from);
      out.field("to", bin.to);
      out.field("matches", bin.matches);
    });
  });
}

// A list with an object for each entry of a map.
void write_list(JsonWriter& out, std::string_view name, const auto& map, auto&& write_fields) {
  out.key(name).array(map, [&](const auto& entry) { out.object([&] { write_fields(entry.first, entry.second); }); });
}

// The lists `teams`, `classes` and `matchups`.
void write_rates(JsonWriter& out, const auto& rates, auto&& write_fields) {
  using List = std::pair<Subject, std::string_view>;
  for (const List& list :
       {List{Subject::team, "teams"}, {Subject::actor_class, "classes"}, {Subject::matchup, "matchups"}}) {
    out.key(list.second).array(rates, [&](const auto& entry) {
      if (entry.first.subject != list.first) return;
      out.object([&] {
        write_name(out, entry.first);
        write_fields(entry.second);
      });
    });
  }
}

void write_comparison(JsonWriter& out, const Comparison& comparison) {
  out.field("matches", comparison.matches);
  write_rates(out, comparison.rates, [&](const Pairs& pairs) {
    const Rate change = change_of(pairs);
    out.field("pairs", pairs.played);
    out.field("gained", pairs.gained);
    out.field("lost", pairs.lost);
    write_decimal(out, "from", rate_of(pairs.first()).value);
    write_decimal(out, "to", rate_of(pairs.second()).value);
    write_decimal(out, "change", change.value);
    write_decimal(out, "low", change.low);
    write_decimal(out, "high", change.high);
  });
}

void write_summary(JsonWriter& out, const Summary& summary) {
  out.field("matches", summary.matches);
  out.field("undecided", summary.undecided);
  write_rates(out, summary.scores(), [&](const Score& score) { write_score(out, score); });
  out.key("endings").object([&] {
    for (const auto& [reason, count] : summary.endings) out.field(reason, count);
  });
  out.key("length").object([&] {
    for (const auto& entry : summary.lengths)
      out.key(entry.first).object([&] { write_spread(out, spread_of(entry.second)); });
  });
  write_list(out, "sources", summary.outputs, [&](const Means& means, const Output& output) {
    out.field("actor", means.actor);
    out.field("source", means.cause);
    out.field("name", means.name);
    out.field("uses", output.uses);
    out.field("damage", output.damage);
    out.field("healing", output.healing);
    out.field("drain", output.drain);
  });
}

void write_run(JsonWriter& out, const Study& study, const Run& run) {
  write_plan(out, run.plan);
  if (!run.changes.empty()) write_changes(out, run.changes);
  write_summary(out, run.summary);
  if (run.difference.matches > 0) out.key("difference").object([&] { write_comparison(out, run.difference); });
  if (run.bot_check.matches == 0) return;
  out.key("bot_check").object([&] {
    out.field("bot", engine::name_of(study.check_bot));
    out.field("depends", depends_on_bots(run.bot_check));
    out.field("verdict", verdict_on_bots(study, run));
    write_comparison(out, run.bot_check);
  });
}

}  // namespace

std::string as_json(const Study& study) {
  std::string text;
  JsonWriter out(text);
  out.line([&] {
    if (!study.sweep) return write_run(out, study, study.runs[0]);
    out.key("runs").array(study.runs, [&](const Run& run) { out.object([&] { write_run(out, study, run); }); });
  });
  return text;
}

}  // namespace fray::simulate
