#include "fray/engine/codec/saved_knowledge.hpp"

#include <cstring>
#include <utility>

namespace fray::engine {

SavedKnowledge to_save(const Knowledge& knowledge, const TileKinds& kinds) {
  SavedKnowledge saved{{}, knowledge.visible, knowledge.aliases, knowledge.last_alias};
  const auto [width, height] = knowledge.memory.size();
  const std::vector<Tile> unknown(width, Tile::none);

  for (int y = 0; y < height; ++y) {
    const auto row = knowledge.memory.row({0, y}, width);
    // Most rows of a large map are unknown, and this is far quicker than looking at each cell.
    if (std::memcmp(row.data(), unknown.data(), row.size_bytes()) == 0) continue;
    for (int x = 0; x < width; ++x) {
      if (row[x] != Tile::none) append(saved.tiles, {x, y}, kinds.glyph_of(row[x]));
    }
  }
  return saved;
}

void learn(Knowledge& knowledge, SavedKnowledge saved, const TileKinds& kinds) {
  for (const Strip& strip : saved.tiles) {
    for (Cell cell = strip.first; const char& glyph : strip.tiles) {
      const std::optional<Tile> tile = kinds.with_glyph(glyph);
      require(tile.has_value(), "a save holds known tiles");
      knowledge.memory[cell] = *tile;
      ++cell.x;
    }
  }
  knowledge.visible = std::move(saved.visible);
  knowledge.aliases = std::move(saved.aliases);
  knowledge.last_alias = saved.last_alias;
}

}  // namespace fray::engine
