#pragma once

#include <vector>

#include "fray/simulate/summary.hpp"

namespace fray::simulate {

// From 0 to 1, with its 95% Wilson interval, which stays sound for few matches and for rates near either end.
struct Rate {
  double value = 0;
  double low = 0;
  double high = 0;
};

// For a score with at least one match played.
Rate rate_of(const Score& score);

// Matches that were played twice with one seed, by whether the first and the second time were won.
struct Pairs {
  std::int64_t played = 0;
  std::int64_t both = 0;
  // Only the second, and only the first.
  std::int64_t gained = 0;
  std::int64_t lost = 0;

  Score first() const { return {both + lost, played}; }
  Score second() const { return {both + gained, played}; }
};

// The second rate less the first, from -1 to 1, with Tango's 95% score interval. Matches that end alike both times
// narrow it, so it shows a change that two separate intervals would hide. For at least one pair.
Rate change_of(const Pairs& pairs);

// Both ends belong to it.
struct Bin {
  std::int64_t from = 0;
  std::int64_t to = 0;
  std::int64_t matches = 0;
};

// Percentiles are by nearest rank, so each is a length that some match had.
struct Spread {
  std::int64_t min = 0;
  std::int64_t median = 0;
  std::int64_t p90 = 0;
  std::int64_t max = 0;
  double mean = 0;
  // Up to twelve of equal width, from `min` on.
  std::vector<Bin> histogram;
};

// For at least one match.
Spread spread_of(const Counts& counts);

}  // namespace fray::simulate
