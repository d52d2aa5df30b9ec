#include "fray/engine/model/script.hpp"

#include "fray/engine/model/pack.hpp"

namespace fray::engine {

ScriptResult run_within(const Script& script, ScriptCall call, ScriptBudget& budget, Meter& meter) {
  call.budget = budget.is_exhausted ? 0 : meter.limit_of_next_call(call.budget) - budget.work;
  ScriptResult result = script.run(call);
  budget.work += result.work;
  if (budget.is_exhausted) return result;

  if (result.work > call.budget) {
    budget.is_exhausted = true;
    meter.facts.exhausted.push_back(meter.script_calls);
  } else {
    ++budget.calls_within;
  }
  ++meter.script_calls;
  return result;
}

}  // namespace fray::engine
