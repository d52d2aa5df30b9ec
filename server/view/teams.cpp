#include "fray/view/teams.hpp"

namespace fray::view {

std::vector<std::string_view> seated_teams(const engine::World& world) {
  std::vector<std::string_view> names;
  for (int seat = 0; seat < std::ssize(world.seats); ++seat) {
    const std::string& name = world.scenario().teams[number_of(world.team_of(static_cast<engine::Seat>(seat)))];
    if (std::ranges::count(names, name) == 0) names.emplace_back(name);
  }
  return names;
}

std::optional<Viewer> team_or_all(const engine::World& world, std::string_view name) {
  if (name.empty()) return omniscient;
  if (std::ranges::count(seated_teams(world), name) == 0) return {};
  const std::vector<std::string>& teams = world.scenario().teams;
  return Viewer{.team = static_cast<engine::Team>(std::ranges::find(teams, name) - teams.begin())};
}

}  // namespace fray::view
