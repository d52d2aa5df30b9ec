#pragma once

#include <cstdint>
#include <vector>

#include "fray/engine/model/dice.hpp"

namespace fray::engine {

// Steers an action's rolls through one outcome after another. It goes through every outcome if there are few enough.
// Otherwise it takes each sum at its lowest and its highest, in every combination if those are few enough, and else in
// a sample of them.
class Outcomes final : public Steering {
 public:
  std::int64_t choose(RollFor purpose, std::int64_t outcomes) override;

  // To be called after each try. False if that was the last.
  bool next();
  bool were_all_tried() const { return plan_ == Plan::all; }

 private:
  enum class Plan : std::uint8_t { all, extremes, sample };

  struct Roll {
    RollFor purpose = RollFor::amount;
    std::int64_t outcomes = 1;
    std::int64_t taken = 0;
  };

  std::int64_t branches_of(const Roll& roll) const {
    return plan_ == Plan::all || roll.outcomes < 2 ? roll.outcomes : 2;
  }
  bool looks_like_too_many() const;
  bool give_up_plan();

  Plan plan_ = Plan::all;
  // Of this plan.
  int tries_ = 0;
  // Those of the latest try. The next repeats them as far as they go.
  std::vector<Roll> rolls_;
  std::size_t next_roll_ = 0;
  std::int64_t sample_draws_ = 0;
};

}  // namespace fray::engine
