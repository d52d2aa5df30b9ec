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

// Whether the pairs agree, at 95%, with a true change of that size.
bool is_plausible(const Pairs& pairs, double change) {
  const auto played = static_cast<double>(pairs.played);
  const auto gained = static_cast<double>(pairs.gained);
  const auto lost = static_cast<double>(pairs.lost);
  // The likeliest chance of a lost match, given that change, is the root of a quadratic.
  const double linear = (((2 * played) - gained + lost) * change) - gained - lost;
  const double root = std::sqrt(std::max((linear * linear) + (8 * played * lost * change * (1 - change)), 0.0));
  const double chance_lost = (root - linear) / (4 * played);
  const double off = gained - lost - (played * change);
  return off * off <= z_95 * z_95 * played * ((2 * chance_lost) + (change * (1 - change)));
}

double last_plausible(const Pairs& pairs, double inside, double outside) {
  for (int halving = 0; halving < 40; ++halving) {
    const double middle = (inside + outside) / 2;
    (is_plausible(pairs, middle) ? inside : outside) = middle;
  }
  return inside;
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

Rate change_of(const Pairs& pairs) {
  const double change = static_cast<double>(pairs.gained - pairs.lost) / static_cast<double>(pairs.played);
  return {change, last_plausible(pairs, change, -1), last_plausible(pairs, change, 1)};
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
