#include "fray/simulate/plan.hpp"

#include <fmt/core.h>

#include "fray/support/text.hpp"

namespace fray::simulate {

const engine::Scenario& Plan::rules() const {
  if (const engine::Scenario* found = find_named(pack->rules->scenarios, scenario)) return *found;
  std::vector<std::string_view> names;
  for (const auto& [name, other] : pack->rules->scenarios) names.push_back(name);
  throw std::invalid_argument(unknown_name("scenario", scenario, names));
}

void Plan::check() const {
  const engine::Scenario& played = rules();
  if (!is_utf8(seed)) throw std::invalid_argument("the seed is not UTF-8");
  const int taken = seats.value_or(played.seats);
  if (taken < played.min_seats || taken > played.seats) {
    throw std::invalid_argument(fmt::format("{} starts with {} to {} seats taken, not {}", quote(scenario),
                                            played.min_seats, played.seats, taken));
  }
  if (!classes.empty() && played.classes.empty())
    throw std::invalid_argument(fmt::format("{} offers no classes", quote(scenario)));
  if (std::ssize(classes) > taken) {
    throw std::invalid_argument(
        fmt::format("more classes are named ({}) than seats are taken ({})", classes.size(), taken));
  }
  std::vector<std::string_view> offered;
  offered.reserve(played.classes.size());
  for (const engine::ActorKind* kind : played.classes) offered.push_back(kind->name);
  for (const std::string& name : classes) {
    if (std::ranges::count(offered, name) == 0) throw std::invalid_argument(unknown_name("class", name, offered));
  }
}

std::string Plan::seed_of(int match) const { return fmt::format("{}-{}", seed, match); }

}  // namespace fray::simulate
