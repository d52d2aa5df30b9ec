#include "fray/replay/names.hpp"

#include <ranges>

#include <fmt/core.h>

#include "fray/replay/json_access.hpp"

namespace fray::replay {

using nlohmann::json;

const engine::Definition& kind_of(const engine::Entity& entity) {
  if (const auto* object = std::get_if<engine::Object>(&entity.body)) return *object->kind;
  if (const auto* pickup = std::get_if<engine::Pickup>(&entity.body)) return *pickup->item;
  return *entity.actor().kind;
}

void Names::learn(const engine::World& world) {
  // Choosing a class deploys the battle afresh, with the same ids.
  if (world.phase == engine::Phase::waiting) kinds_.clear();
  // Newcomers join at the end.
  for (const engine::Entity& entity : std::views::reverse(world.entities)) {
    const auto [place, is_new] = kinds_.try_emplace(number_of(entity.id));
    if (!is_new) break;
    place->second = kind_of(entity).name;
  }
}

void Names::learn(const json& events) {
  for (const json& event : events) {
    const json& id = member(member(event, "entity"), "id");
    const json& kind = member(member(event, "entity"), "kind");
    if (id.is_number_integer() && kind.is_string()) kinds_[id] = kind;
  }
}

std::string Names::of(const json& id) const {
  const auto found = id.is_number_integer() ? kinds_.find(id) : kinds_.end();
  return found == kinds_.end() ? '#' + shown(id) : fmt::format("{} #{}", printable(found->second), found->first);
}

}  // namespace fray::replay
