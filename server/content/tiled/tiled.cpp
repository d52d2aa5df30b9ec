#include "fray/content/tiled/tiled.hpp"

#include <fmt/format.h>

#include "fray/content/limits.hpp"
#include "fray/content/tiled/objects.hpp"

namespace fray::content::tiled {
namespace {

using engine::Box;
using engine::Cell;
using engine::Tile;

// Far enough for any map, and near enough that sums cannot overflow.
constexpr int farthest = 1 << 24;

// A rectangle of tiles: a whole layer, or one chunk of an infinite map's.
struct Patch {
  Node layer;
  Node node;
  Box box;
};

struct ObjectLayer {
  Node layer;
  Frame frame;
};

// In drawing order, with groups opened. Hidden layers count, since a layer of walls is often hidden.
struct Layers {
  std::vector<Patch> patches;
  std::vector<ObjectLayer> objects;
};

engine::Size read_extent(const Node& node, std::string_view width, std::string_view height, int most) {
  return {required(node, width).number(1, most).value_or(1), required(node, height).number(1, most).value_or(1)};
}

Patch read_patch(const Node& layer, const Node& node) {
  const Cell at{node["x"].number(-farthest, farthest).value_or(0), node["y"].number(-farthest, farthest).value_or(0)};
  return {layer, node, {at, read_extent(node, "width", "height", limits::map_side)}};
}

void gather(const Node& group, const Frame& frame, Layers& layers) {
  for (const Node& layer : group["layers"].items(limits::definitions)) {
    const std::string type = required(layer, "type").raw_text().value_or("");
    if (type == "group") gather(layer, frame.inside(layer), layers);
    if (type == "objectgroup") layers.objects.push_back({layer, frame.inside(layer)});
    if (type != "tilelayer") continue;
    if (!layer.has("chunks")) layers.patches.push_back(read_patch(layer, layer));
    for (const Node& chunk : layer["chunks"].items(limits::definitions))
      layers.patches.push_back(read_patch(layer, chunk));
  }
}

void each_tile(const Patch& patch, const std::function<void(Cell, Gid)>& visit) {
  const engine::Size size = patch.box.size;
  const auto gids =
      read_gids(patch.layer, required(patch.node, "data"), static_cast<std::size_t>(size.width) * size.height);
  if (!gids) return;
  auto next = gids->begin();
  patch.box.each_cell([&](Cell cell) {
    if (const Gid gid = *next++; gid != 0) visit(cell, gid);
  });
}

// An infinite map is as large as what is drawn on it.
Box drawn_bounds(const Node& root, const std::vector<Patch>& patches) {
  Cell least{2 * farthest, 2 * farthest};
  Cell most = least * -1;
  for (const Patch& patch : patches) {
    each_tile(patch, [&](Cell cell, Gid /*gid*/) {
      least = {std::min(least.x, cell.x), std::min(least.y, cell.y)};
      most = {std::max(most.x, cell.x), std::max(most.y, cell.y)};
    });
  }
  const Box box{least, {most.x - least.x + 1, most.y - least.y + 1}};
  if (box.size.width < 1 || std::max(box.size.width, box.size.height) > limits::map_side) {
    root.fail(fmt::format("what is drawn on an infinite map must span 1 to {} cells each way", limits::map_side));
  }
  return box;
}

// The topmost tile with a terrain decides. Other tiles are decoration, and make floor of an empty cell.
Drawing paint(const Node& root, const Box& bounds, const std::vector<Patch>& patches, const Tilesets& tilesets) {
  auto map = std::make_shared<engine::Grid<Tile>>(bounds.size, Tile::none);
  for (const Patch& patch : patches) {
    const std::optional<Tile> of_layer = terrain_of(patch.layer);
    each_tile(patch, [&](Cell cell, Gid gid) {
      if (!map->contains(cell - bounds.at)) return;
      Tile& tile = (*map)[cell - bounds.at];
      tile = tilesets.terrain(gid).value_or(of_layer.value_or(tile == Tile::none ? Tile::floor : tile));
    });
  }
  const Tile empty = terrain_of(root).value_or(Tile::wall);
  Box{{}, bounds.size}.each_cell([&](Cell cell) {
    if ((*map)[cell] == Tile::none) (*map)[cell] = empty;
  });
  return map;
}

bool is_usable(const Node& root) {
  if (!root) return false;
  if (!root.has("layers") || !root.has("tilewidth")) {
    root.fail("this is not a map that Tiled exported as JSON");
    return false;
  }
  const Node orientation = root["orientation"];
  if (orientation.raw_text().value_or("orthogonal") == "orthogonal") return true;
  orientation.fail_expecting(R"("orthogonal", a grid of squares)");
  return false;
}

}  // namespace

Map read_map(const Node& root, const std::string& path, MapReader& map_reader) {
  if (!is_usable(root)) return {};
  Layers layers;
  Box bounds;
  const bool measured = root.passes([&] {
    gather(root, {.tile = read_extent(root, "tilewidth", "tileheight", farthest)}, layers);
    for (const Patch& patch : layers.patches) map_reader.count_cells(patch.node, patch.box.size);
    bounds = root["infinite"].is_true() ? drawn_bounds(root, layers.patches)
                                        : Box{{}, read_extent(root, "width", "height", limits::map_side)};
  });
  if (!measured) return {};

  Map map;
  const bool whole = root.passes([&] {
    const Tilesets tilesets(root["tilesets"], path, map_reader.sources());
    map.plan = paint(root, bounds, layers.patches, tilesets);
    for (auto& [layer, frame] : layers.objects) {
      frame.origin = bounds.at;
      for (const Node& object : layer["objects"].items(limits::spawns))
        read_object(object, frame, tilesets, map_reader.pack(), map);
    }
  });
  if (!whole) map.plan = Drawing();
  return map;
}

}  // namespace fray::content::tiled
