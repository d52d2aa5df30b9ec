#include "fray/simulate/wording.hpp"

#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "fray/support/text.hpp"

namespace fray::simulate {
namespace {

constexpr double large_change = 0.1;

using NamedPairs = std::pair<const RateName, Pairs>;

bool is_large(const Pairs& pairs) {
  const Rate change = change_of(pairs);
  return is_clear(change) && std::abs(change.value) >= large_change;
}

// Of the large ones, that whose interval keeps furthest from 0.
const NamedPairs* surest_large_change(const Comparison& check) {
  const NamedPairs* surest = nullptr;
  double most = 0;
  for (const NamedPairs& entry : check.rates) {
    const Rate change = change_of(entry.second);
    const double least = std::max(change.low, -change.high);
    if (entry.first.is_reversed() || !is_large(entry.second) || least <= most) continue;
    surest = &entry;
    most = least;
  }
  return surest;
}

double furthest_plausible_change(const Comparison& check) {
  double most = 0;
  for (const auto& [name, pairs] : check.rates) {
    const Rate change = change_of(pairs);
    if (!name.is_reversed()) most = std::max({most, change.high, -change.low});
  }
  return most;
}

}  // namespace

std::string percent(double rate) { return fmt::format("{:.1f}%", 100 * rate); }
std::string interval(const Rate& rate) { return fmt::format("{:.1f}-{}", 100 * rate.low, percent(rate.high)); }
std::string points(double change) { return change == 0 ? "0.0" : fmt::format("{:+.1f}", 100 * change); }
std::string points_interval(const Rate& change) { return points(change.low) + " to " + points(change.high); }

std::string full_label(const RateName& name) { return printable(fmt::format("{} {}", name.kind(), name.label())); }

std::string count_of_matches(std::int64_t matches) {
  return fmt::format("{} {}", matches, matches == 1 ? "match" : "matches");
}

std::string names_of_bots(const Plan& plan) {
  std::vector<std::string_view> names;
  for (const bots::Kind kind : plan.bots_by_seat()) names.push_back(engine::name_of(kind));
  if (!names.empty() && std::ranges::count(names, names[0]) == std::ssize(names)) names.resize(1);
  return names.empty() ? "none" : fmt::format("{}", fmt::join(names, ", "));
}

std::string name_of_baseline(const Study& study) {
  if (study.against) return "the other pack";
  return study.sweep ? "the value " + as_typed(study.sweep->values[0]) : "";
}

bool depends_on_bots(const Comparison& check) { return surest_large_change(check) != nullptr; }

std::string verdict_on_bots(const Study& study, const Run& run) {
  const Comparison& check = run.bot_check;
  const std::string_view other = engine::name_of(study.check_bot);
  if (run.plan.rules()->tick_rate > 0) return "No bot plans ahead in real time, so players may do much better.";
  if (check.matches == 0) {
    return fmt::format(
        "How much this depends on the bots was not measured; --bot-check 100 replays 100 matches with {} bots.", other);
  }
  const std::string replay = fmt::format("With {} bots in the first {}", other, count_of_matches(check.matches));
  if (const NamedPairs* surest = surest_large_change(check)) {
    const auto& [name, pairs] = *surest;
    return fmt::format("The result depends on the bots' strength. {}, {} {} goes from {} to {}.", replay, name.kind(),
                       name.label(), percent(rate_of(pairs.first()).value), percent(rate_of(pairs.second()).value));
  }
  const double most = furthest_plausible_change(check);
  if (most < large_change)
    return fmt::format("The result depends little on the bots' strength. {}, no rate moves by 10 points.", replay);
  return fmt::format("{}, no rate clearly moves by 10 points, but that is too few to rule out a move of {:.0f}.",
                     replay, 100 * most);
}

}  // namespace fray::simulate
