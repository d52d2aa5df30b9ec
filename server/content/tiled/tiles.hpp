#pragma once

#include "fray/content/node.hpp"

namespace fray::content {
class Sources;
}

namespace fray::content::tiled {

// A tile's number among all of a map's tilesets, without its flip flags. 0 is no tile.
using Gid = std::uint32_t;

Node required(const Node& object, std::string_view field);
// Tiled 1.9 writes "class", and the versions before and after it "type". Empty if there is none.
std::string class_of(const Node& tile_or_object);
std::vector<std::pair<std::string, Node>> properties_of(const Node& owner);
// What the property `terrain` of a tile, a layer or a map names, or else its class, if that is a terrain.
std::optional<engine::Tile> terrain_of(const Node& owner);

std::optional<Gid> read_gid(const Node& node);
// The `data` of a layer or of one of its chunks. Nothing if it was reported.
std::optional<std::vector<Gid>> read_gids(const Node& layer, const Node& data, std::size_t count);

class Tilesets {
 public:
  Tilesets(const Node& list, const std::string& map_path, Sources& sources);

  std::optional<engine::Tile> terrain(Gid gid) const;
  // Null for a tile of which its tileset says nothing.
  const Node* tile(Gid gid) const;
  // Where a tile object's position lies on it, in halves of its size from its top left.
  engine::Cell anchor(Gid gid) const;

 private:
  void add(const Node& tileset, Gid first);

  std::map<Gid, Node> tiles_;
  std::map<Gid, engine::Tile> terrains_;
  std::map<Gid, engine::Cell> anchors_;
};

}  // namespace fray::content::tiled
