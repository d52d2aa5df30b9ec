#pragma once

#include "fray/engine/model/definition.hpp"
#include "fray/engine/model/passives.hpp"
#include "fray/engine/model/tile.hpp"

namespace fray::engine {

// Terrain that a pack defines. Its glyph is one character of ASCII, which no other tile has.
struct TerrainKind : Definition {
  bool acts_on_entry() const { return std::ranges::count(passives.triggers, When::enter_cell, &Trigger::when) > 0; }
  Look look;
  Tile tile = Tile::floor;
  // Of entering it, where a built-in tile costs 1.
  int cost = 1;
  // They count for whoever has its top left cell there.
  Passives passives;
};

// All the tiles of one pack, built-in and its own.
class TileKinds {
 public:
  // Gives it its tile. There is room for `most_own_tiles`, and the kind must outlive this.
  void add(TerrainKind& kind, Blocks stops) {
    kind.tile = own_tile(static_cast<int>(kinds_.size()), stops);
    kinds_.push_back(&kind);
  }

  const std::vector<const TerrainKind*>& own() const { return kinds_; }
  // Null for a built-in tile.
  const TerrainKind* kind_of(Tile tile) const { return is_own(tile) ? kinds_.at(place_of(tile)) : nullptr; }

  int cost_of(Tile tile) const { return is_own(tile) ? kind_of(tile)->cost : 1; }
  char glyph_of(Tile tile) const {
    return is_own(tile) ? kind_of(tile)->look.glyph.at(0) : built_in_glyphs[number_of(tile)];
  }
  std::string_view name_of(Tile tile) const {
    return is_own(tile) ? std::string_view(kind_of(tile)->name) : terrain_names[number_of(tile)];
  }

  // Those that an effect or a generator may lay anywhere.
  std::vector<Tile> grounds() const {
    std::vector<Tile> tiles{Tile::floor, Tile::wall, Tile::water};
    for (const TerrainKind* kind : kinds_) tiles.push_back(kind->tile);
    return tiles;
  }

  // A space is `none`.
  std::optional<Tile> with_glyph(char glyph) const {
    if (const std::size_t place = built_in_glyphs.find(glyph); place != std::string_view::npos)
      return static_cast<Tile>(place);
    const auto found = std::ranges::find(kinds_, glyph, [](const TerrainKind* kind) { return kind->look.glyph[0]; });
    return found != kinds_.end() ? std::optional((*found)->tile) : std::nullopt;
  }

 private:
  std::vector<const TerrainKind*> kinds_;
};

}  // namespace fray::engine
