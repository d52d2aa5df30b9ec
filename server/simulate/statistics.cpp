#include "fray/simulate/statistics.hpp"

#include <algorithm>
#include <cmath>

namespace fray::simulate {
namespace {

constexpr double z_95 = 1.959964;
constexpr std::int64_t most_bins = 12;

std::int64_t percentile(const Counts& counts, std::int64_t total, int percent) {
  std::int64_t seen = 0;
  for (const auto& [value, count] : counts) {
    seen += count;
    if (seen * 100 >= total * percent) return value;
  }
  return counts.rbegin()->first;
}

}  // namespace

Rate rate_of(const Score& score) {
  const auto played = static_cast<double>(score.played);
  const double rate = static_cast<double>(score.wins) / played;
  const double pull = z_95 * z_95 / played;
  const double centre = (rate + (pull / 2)) / (1 + pull);
  const double margin = z_95 * std::sqrt(((rate * (1 - rate)) + (pull / 4)) / played) / (1 + pull);
  return {rate, std::clamp(centre - margin, 0.0, rate), std::clamp(centre + margin, rate, 1.0)};
}

Spread spread_of(const Counts& counts) {
  Spread spread{.min = counts.begin()->first, .max = counts.rbegin()->first};
  const std::int64_t width = ((spread.max - spread.min) / most_bins) + 1;
  for (std::int64_t from = spread.min; from <= spread.max; from += width)
    spread.histogram.push_back({from, from + width - 1, 0});
  std::int64_t total = 0;
  double sum = 0;
  for (const auto& [value, count] : counts) {
    spread.histogram[(value - spread.min) / width].matches += count;
    total += count;
    sum += static_cast<double>(value) * static_cast<double>(count);
  }
  spread.median = percentile(counts, total, 50);
  spread.p90 = percentile(counts, total, 90);
  spread.mean = sum / static_cast<double>(total);
  return spread;
}

}  // namespace fray::simulate
