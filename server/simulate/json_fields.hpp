#pragma once

#include <span>

#include "fray/simulate/edits/change.hpp"
#include "fray/simulate/plan.hpp"
#include "fray/simulate/summary.hpp"
#include "fray/support/json_writer.hpp"

// Fields that `fray simulate` and `fray tune` write alike.
namespace fray::simulate {

void write_decimal(JsonWriter& out, std::string_view name, double value);
void write_score(JsonWriter& out, const Score& score);
void write_name(JsonWriter& out, const RateName& name);
void write_plan(JsonWriter& out, const Plan& plan);
void write_changes(JsonWriter& out, std::span<const Change> changes);

}  // namespace fray::simulate
