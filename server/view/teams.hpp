#pragma once

#include "fray/view/viewer.hpp"

// The views that a recording can be watched from.
namespace fray::view {

// In the order of their first seats.
std::vector<std::string_view> seated_teams(const engine::World& world);

// Through the eyes of one of those teams or, with an empty name, seeing everything. Empty for any other name.
std::optional<Viewer> team_or_all(const engine::World& world, std::string_view name);

}  // namespace fray::view
