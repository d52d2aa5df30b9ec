#pragma once

#include <vector>

#include "fray/engine/codec/state_fields.hpp"

namespace fray::engine {

// What a team knows, with only the tiles that it has seen. So its size does not follow the map's area.
struct SavedKnowledge {
  std::vector<Strip> tiles;
  std::vector<Run> visible;
  std::vector<Alias> aliases;
  EntityId last_alias = EntityId::none;
};

void list_tagged(auto& field, Is<SavedKnowledge> auto& knowledge) {
  field(1, knowledge.tiles);
  field(2, knowledge.visible);
  field(3, knowledge.aliases);
  field(4, knowledge.last_alias);
}

SavedKnowledge to_save(const Knowledge& knowledge, const TileKinds& kinds);
// For a team that knows nothing yet. Throws on what does not fit its map.
void learn(Knowledge& knowledge, SavedKnowledge saved, const TileKinds& kinds);

}  // namespace fray::engine
