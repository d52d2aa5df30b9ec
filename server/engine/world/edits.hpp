#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "fray/engine/model/types.hpp"

namespace fray::engine {

// What some actions may have changed, so that checking or undoing them need not look at the whole world.
struct Edits {
  struct OfEntity {
    EntityId id = EntityId::none;
    // As it then stood.
    std::int64_t draws = 0;

    friend auto operator<=>(const OfEntity&, const OfEntity&) = default;
  };

  // Leaves only the earliest entry for each entity from that place on, and gives those, in id order.
  std::span<const OfEntity> distinct_from(std::ptrdiff_t first) {
    std::sort(entities.begin() + first, entities.end());
    entities.erase(std::ranges::unique(entities.begin() + first, entities.end(), {}, &OfEntity::id).begin(),
                   entities.end());
    return std::span(entities).subspan(first);
  }

  // One for each time that an entity was handed out to be changed.
  std::vector<OfEntity> entities;
  // Places in the list of scaled factors.
  std::vector<std::size_t> scaled;
};

}  // namespace fray::engine
