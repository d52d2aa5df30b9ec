#include "fray/simulate/json_fields.hpp"

#include <fmt/core.h>

#include "fray/simulate/statistics.hpp"

namespace fray::simulate {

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

void write_name(JsonWriter& out, const RateName& name) {
  if (name.subject == Subject::matchup) out.field("against", name.against);
  out.field("name", name.name);
}

void write_plan(JsonWriter& out, const Plan& plan) {
  out.field("pack", plan.pack->rules->name);
  out.field("scenario", plan.scenario);
  out.field("seed", plan.seed);
  out.key("bots").array(plan.bots_by_seat(), [&](bots::Kind kind) { out.value(engine::name_of(kind)); });
  if (!plan.setup.empty()) out.key("setup").raw(plan.setup);
}

void write_changes(JsonWriter& out, std::span<const Change> changes) {
  out.key("set").object([&] {
    for (std::size_t index = 0; index < changes.size(); ++index) {
      const auto& [pointer, value] = changes[index];
      const bool is_set_again = std::ranges::count(changes.subspan(index + 1), pointer, &Change::pointer) > 0;
      if (!is_set_again) out.text_key(pointer).raw(value);
    }
  });
}

}  // namespace fray::simulate
