#pragma once

#include "fray/simulate/statistics.hpp"

namespace fray::simulate {

// Two ways to play the same seeds.
struct Comparison {
  std::int64_t matches = 0;
  // A rate counts the matches that scored it both times.
  std::map<RateName, Pairs> rates;

  // Each is of one match.
  void add(const Summary& first, const Summary& second);
};

// Whether its interval leaves out 0.
bool is_clear(const Rate& change);

}  // namespace fray::simulate
