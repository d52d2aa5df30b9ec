#include "fray/engine/turns/preview/outcomes.hpp"

#include "fray/engine/model/limits.hpp"

namespace fray::engine {
namespace {

// In the first of a sample, all rolls for one purpose fall alike, in each combination of the four purposes.
constexpr int uniform_tries = 16;
constexpr int sample_tries = 48;

}  // namespace

std::int64_t Outcomes::choose(RollFor purpose, std::int64_t outcomes) {
  if (plan_ == Plan::sample) {
    const DiceKey no_key{};
    const bool is_last = tries_ < uniform_tries ? ((tries_ >> number_of(purpose)) & 1) != 0
                                                : Roller(no_key, EntityId::none, sample_draws_).chance(50);
    return is_last ? outcomes - 1 : 0;
  }
  if (next_roll_ == rolls_.size()) rolls_.push_back({purpose, outcomes});
  const std::int64_t taken = rolls_[next_roll_++].taken;
  return plan_ == Plan::extremes && taken > 0 ? outcomes - 1 : taken;
}

// A miss has no rolls after it, and so adds little.
bool Outcomes::looks_like_too_many() const {
  std::int64_t ways = 1;
  for (const Roll& roll : rolls_) {
    if (roll.purpose != RollFor::hit) ways *= branches_of(roll);
    if (ways > limits::tries_per_preview) return true;
  }
  return false;
}

bool Outcomes::give_up_plan() {
  plan_ = plan_ == Plan::all ? Plan::extremes : Plan::sample;
  tries_ = 0;
  rolls_.clear();
  return true;
}

bool Outcomes::next() {
  next_roll_ = 0;
  ++tries_;
  if (plan_ == Plan::sample) return tries_ < sample_tries;
  if (tries_ == 1 && looks_like_too_many()) return give_up_plan();
  while (!rolls_.empty() && ++rolls_.back().taken == branches_of(rolls_.back())) rolls_.pop_back();
  if (rolls_.empty()) return false;
  return tries_ < limits::tries_per_preview || give_up_plan();
}

}  // namespace fray::engine
