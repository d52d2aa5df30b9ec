#include <fmt/core.h>

#include "fray/simulate/reports.hpp"
#include "fray/simulate/statistics.hpp"
#include "fray/support/json_writer.hpp"

namespace fray::simulate {
namespace {

void write_decimal(JsonWriter& out, std::string_view name, double value) {
  out.key(name).raw(fmt::format("{:.4f}", value));
}

void write_score(JsonWriter& out, const Score& score) {
  const Rate rate = rate_of(score);
  out.field("wins", score.wins);
  out.field("played", score.played);
  write_decimal(out, "rate", rate.value);
  write_decimal(out, "low", rate.low);
  write_decimal(out, "high", rate.high);
}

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

}  // namespace

std::string as_json(const Plan& plan, const Summary& summary) {
  std::string text;
  JsonWriter out(text);
  const auto write_named = [&](const std::string& name, const Score& score) {
    out.field("name", name);
    write_score(out, score);
  };
  out.line([&] {
    out.field("pack", plan.pack->rules->name);
    out.field("scenario", plan.scenario);
    out.field("seed", plan.seed);
    out.field("matches", summary.matches);
    out.field("undecided", summary.undecided);
    write_list(out, "teams", summary.teams, write_named);
    write_list(out, "classes", summary.classes, write_named);
    write_list(out, "matchups", summary.matchups, [&](const auto& pair, const Score& score) {
      out.field("against", pair.second);
      write_named(pair.first, score);
    });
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
  });
  return text;
}

}  // namespace fray::simulate
