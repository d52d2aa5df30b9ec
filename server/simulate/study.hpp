#pragma once

#include <set>

#include "fray/simulate/comparison.hpp"
#include "fray/simulate/edits/range.hpp"
#include "fray/simulate/plan.hpp"

namespace fray::simulate {

// One version of a pack, and how it played.
struct Run {
  Plan plan;
  // In a sweep, the last is the swept one.
  std::vector<Change> changes;
  Summary summary;
  // From the study's other pack, or else from the sweep's first value. It has no matches if there is neither.
  Comparison difference;
  // From the plan's bots to the study's `check_bot`.
  Comparison bot_check;
};

// All that one `fray simulate` plays. Its runs differ only in their packs, so their matches pair up by seed.
struct Study {
  std::vector<Run> runs;
  std::optional<Range> sweep;
  // The pack to compare with.
  std::optional<Plan> against;
  // The first so many matches of each run are played again with this bot in every seat.
  int checked_matches = 0;
  bots::Kind check_bot = bots::Kind::basic;
};

// Those that any run has scored, with each matchup once.
std::set<RateName> rates_in(const Study& study);

// What a study is made from, as it was typed.
struct StudyFlags {
  std::string pack;
  std::vector<std::string> set;
  std::string sweep;
  std::string against;
  std::optional<int> checked_matches;
};

// `plan` needs no pack. Throws content::InvalidPack for a folder's own faults, and std::invalid_argument for the
// flags'.
Study plan_study(const Plan& plan, const StudyFlags& flags);

// For `--set`.
std::vector<Change> read_changes(const std::vector<std::string>& typed);
// The plan for that pack, checked. Its scenario may be named as `PACK/SCENARIO`.
Plan with_pack(Plan plan, std::shared_ptr<const content::Pack> pack);

}  // namespace fray::simulate
