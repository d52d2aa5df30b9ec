#pragma once

#include "fray/content/node.hpp"
#include "fray/content/tiled/legend.hpp"

namespace fray::content {

class Sources;

using Drawing = std::shared_ptr<const engine::Grid<engine::Tile>>;

struct Map {
  // A null drawing if the map was reported.
  engine::FloorPlan plan;
  // From Tiled's object layers, in the shape of a scenario's own.
  std::vector<Node> spawns;
  // What those nodes point into.
  std::vector<std::shared_ptr<const nlohmann::json>> documents;
  engine::Markers markers;
  // What they count for against a scenario's limits.
  std::uint64_t marker_bytes = 0;
  std::uint64_t marker_cells = 0;
  // Null unless the map is from Tiled.
  std::shared_ptr<const tiled::Vocabulary> vocabulary;
};

// Reads a pack's maps, and each of their files only once for each legend.
class MapReader {
 public:
  MapReader(Sources& sources, const engine::Pack& pack) : sources_(sources), pack_(pack) {}

  // Rows, the path of a file, or a generator.
  Map read(const Node& node, const tiled::Legend& legend);

  Sources& sources() { return sources_; }
  const engine::Pack& pack() const { return pack_; }
  // To be called before the cells are unpacked. Past the pack's limit it throws InvalidPack.
  void count_cells(const Node& where, engine::Size size);
  // The same for `limits::tiled_parts`.
  void count_parts(const Node& where, std::size_t parts);

 private:
  Map read_file(const Node& name, const std::string& path, const tiled::Legend& legend);

  Sources& sources_;
  const engine::Pack& pack_;
  std::map<std::pair<std::string, std::string>, Map> files_;
  std::uint64_t cells_ = 0;
  std::uint64_t parts_ = 0;
  std::size_t spawns_ = 0;
};

// Nothing for a map that was reported.
std::optional<engine::Size> size_of(const engine::FloorPlan& plan);
// Null for a generated floor too.
const engine::Grid<engine::Tile>* drawing_of(const engine::FloorPlan& plan);
int count_tiles(const engine::Grid<engine::Tile>& map, const std::function<bool(engine::Tile)>& counts);

}  // namespace fray::content
