#include "fray/content/tiled/tiles.hpp"

#include <fmt/format.h>

#include "fray/content/maps.hpp"
#include "fray/content/sources.hpp"
#include "fray/content/values.hpp"
#include "fray/support/text.hpp"

namespace fray::content::tiled {
namespace {

constexpr int last_gid = 0x0fff'ffff;

engine::Cell anchor_of(const Node& tileset) {
  constexpr auto names = engine::name_list("topleft", "top", "topright", "left", "center", "right", "bottomleft",
                                           "bottom", "bottomright", "unspecified");
  constexpr int bottom_left = 6;
  int place = static_cast<int>(tileset["objectalignment"].one_of("alignment", names).value_or(bottom_left));
  if (names[place] == "unspecified") place = bottom_left;
  return {place % 3, place / 3};
}

}  // namespace

Node required(const Node& object, std::string_view field) {
  Node node = object[field];
  if (!node) object.fail(fmt::format("missing field {}", quote(field)));
  return node;
}

std::string class_of(const Node& tile_or_object) {
  return tile_or_object[tile_or_object.has("class") ? "class" : "type"].raw_text().value_or("");
}

std::vector<std::pair<std::string, Node>> properties_of(const Node& owner) {
  std::vector<std::pair<std::string, Node>> properties;
  for (const Node& entry : owner["properties"].items(limits::definitions)) {
    const auto name = required(entry, "name").raw_text();
    if (const Node value = entry["value"]; name && value) properties.emplace_back(*name, value);
  }
  return properties;
}

std::optional<engine::Tile> terrain_of(const Node& owner) {
  for (const auto& [name, value] : properties_of(owner)) {
    if (name != "terrain") continue;
    const auto index = value.one_of("terrain", terrain_names);
    return index ? std::optional(static_cast<engine::Tile>(*index)) : std::nullopt;
  }
  const auto found = std::ranges::find(terrain_names, lower_case(class_of(owner)));
  if (found == terrain_names.end()) return {};
  return static_cast<engine::Tile>(found - terrain_names.begin());
}

Tilesets::Tilesets(const Node& list, const std::string& map_path, Sources& sources) {
  for (const Node& entry : list.items(limits::tilesets)) {
    const auto first = required(entry, "firstgid").number(1, last_gid);
    if (!first) continue;
    const Node source = entry["source"];
    if (!source) {
      add(entry, *first);
    } else if (source.is_text() && lower_case(*source.raw_text()).ends_with(".tsx")) {
      source.fail("this tileset is in Tiled's XML format; embed it in the map, or save it as JSON (.tsj) and use that");
    } else if (const auto path = sources.locate(source, map_path)) {
      add(sources.document(source, *path), *first);
    }
  }
}

void Tilesets::add(const Node& tileset, Gid first) {
  anchors_[first] = anchor_of(tileset);
  for (const Node& tile : tileset["tiles"].items(limits::spawns)) {
    const auto id = required(tile, "id").number(0, last_gid);
    if (!id) continue;
    tiles_.insert_or_assign(first + *id, tile);
    if (const auto named = terrain_of(tile)) terrains_[first + *id] = *named;
  }
}

std::optional<engine::Tile> Tilesets::terrain(Gid gid) const {
  const auto found = terrains_.find(gid);
  return found == terrains_.end() ? std::nullopt : std::optional(found->second);
}

const Node* Tilesets::tile(Gid gid) const {
  const auto found = tiles_.find(gid);
  return found == tiles_.end() ? nullptr : &found->second;
}

engine::Cell Tilesets::anchor(Gid gid) const {
  const auto next = anchors_.upper_bound(gid);
  return next == anchors_.begin() ? engine::Cell{0, 2} : std::prev(next)->second;
}

}  // namespace fray::content::tiled
