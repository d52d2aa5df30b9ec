#pragma once

#include "fray/simulate/edits/pack_text.hpp"
#include "fray/simulate/plan.hpp"
#include "fray/simulate/tune/search.hpp"
#include "fray/simulate/workers.hpp"

namespace fray::simulate {

// What a tuning is made from, as it was typed.
struct TuningFlags {
  std::string pack;
  std::vector<std::string> set;
  std::vector<std::string> vary;
  std::vector<std::string> targets;
  int budget = 2000;
  std::optional<int> scouting;
};

// All that one `fray tune` does.
struct Tuning {
  // As the folder has it.
  PackText text;
  // Those of `--set`, which the plan's pack has already.
  std::vector<Change> fixed_changes;
  Plan plan;
  Design design;
  Budget budget;

  Found found;
  std::map<Stage, int> played;
  // Of the matches in which a script failed, and one of their messages.
  std::int64_t with_script_errors = 0;
  std::string script_error;

  // With the fixed ones first.
  std::vector<Change> changes_of(const Choice& choice) const;
};

// `plan` needs no pack. It throws as `plan_study` does.
Tuning plan_tuning(const Plan& plan, const TuningFlags& flags);

// Fills in the result, which is the same at any number of threads. `say` gets a line after each round. The workers'
// progress counts towards the whole budget, and apart from that towards the scouting.
void run_tuning(Tuning& tuning, const Workers& workers, const std::function<void(const std::string&)>& say);

}  // namespace fray::simulate
