#pragma once

#include "fray/simulate/simulate.hpp"

namespace fray::kit {

inline simulate::Summary play_all(const simulate::Plan& plan, int threads) {
  plan.check();
  simulate::Study study{.runs = {{plan}}};
  play_study(study, {threads});
  return study.runs[0].summary;
}

}  // namespace fray::kit
