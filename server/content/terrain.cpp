#include "fray/content/terrain.hpp"

#include <fmt/format.h>

#include "fray/content/passives.hpp"
#include "fray/content/values.hpp"
#include "fray/support/text.hpp"

namespace fray::content {
namespace {

using engine::Tile;

// Tiled's names are read in any case, so no two may be alike but for that.
void check_terrain_name(const Node& body, const engine::Pack& pack, const std::string& name) {
  for (const Tile tile : all_tiles(pack)) {
    const std::string other(pack.tiles.name_of(tile));
    if (lower_case(other) != lower_case(name)) continue;
    body.fail(is_own(tile) ? fmt::format("this differs only in case from the terrain {}; rename one", quote(other))
                           : fmt::format("every pack has the terrain {}; choose another name", quote(other)));
  }
}

std::optional<char> read_map_glyph(const Node& body, const engine::Pack& pack) {
  const Node node = body["glyph"];
  if (!node) body.fail(R"(missing field "glyph", the character that stands for it in maps, such as "T")");
  const std::optional<std::string> glyph = node.raw_text();
  if (!glyph) return {};
  if (glyph->size() != 1 || glyph->front() <= ' ' || glyph->front() > '~') {
    node.fail_expecting(R"(one letter, digit or sign of ASCII, such as "T")");
    return {};
  }
  const std::optional<Tile> taken = pack.tiles.with_glyph(glyph->front());
  if (!taken) return glyph->front();
  node.fail(fmt::format("{} already stands for {}; choose another character", quote(*glyph),
                        quote(pack.tiles.name_of(*taken))));
  return {};
}

engine::Blocks read_blocks(const Node& list) {
  engine::Blocks stops = 0;
  for (const Node& entry : list.items(engine::blocks::names.size())) {
    const std::optional<std::string> word = entry.raw_text();
    if (!word) continue;
    const auto* found = std::ranges::find(engine::blocks::names, *word);
    if (found == engine::blocks::names.end()) {
      entry.fail_expecting(R"("walking", "sight" or "shots")");
    } else {
      stops |= static_cast<engine::Blocks>(1U << (found - engine::blocks::names.begin()));
    }
  }
  return stops;
}

}  // namespace

void add_tile(const Node& body, engine::Pack& pack, engine::TerrainKind& kind) {
  if (!body.is_object()) return body.fail_expecting(R"(an object such as {"glyph": "T", "cost": 2})");
  if (std::ssize(pack.tiles.own()) == engine::most_own_tiles)
    return body.fail(fmt::format("a pack has at most {} kinds of terrain", engine::most_own_tiles));
  check_terrain_name(body, pack, kind.name);
  const std::optional<char> glyph = read_map_glyph(body, pack);
  const engine::Blocks stops = read_blocks(body["blocks"]);
  if (!glyph) return;
  kind.look.glyph = *glyph;
  pack.tiles.add(kind, stops);
}

void read_terrain(Fields& fields, const engine::Pack& pack, engine::TerrainKind& kind) {
  read_look(fields, pack, kind, kind.look);
  if (const Node tags = fields.optional("tags"))
    tags.fail(R"(terrain has no tags; ask for it by name, as in "terrain == 'forest'")");
  // It was read with the tile.
  fields.optional("blocks");
  kind.cost = fields.optional("cost").number(1, engine::limits::terrain_cost).value_or(kind.cost);
  read_passives(fields, pack, engine::Owner::terrain, kind.passives);
}

std::vector<Tile> all_tiles(const engine::Pack& pack) {
  std::vector<Tile> tiles;
  tiles.reserve(built_in_terrain.size() + pack.tiles.own().size());
  for (std::size_t index = 0; index < built_in_terrain.size(); ++index) tiles.push_back(static_cast<Tile>(index));
  for (const engine::TerrainKind* kind : pack.tiles.own()) tiles.push_back(kind->tile);
  return tiles;
}

std::vector<std::string_view> names_of_tiles(const engine::Pack& pack, std::span<const Tile> tiles) {
  std::vector<std::string_view> names;
  names.reserve(tiles.size());
  for (const Tile tile : tiles) names.push_back(pack.tiles.name_of(tile));
  return names;
}

std::optional<Tile> read_tile(const Node& node, const engine::Pack& pack) {
  const std::vector<Tile> tiles = all_tiles(pack);
  const std::optional<std::size_t> place = node.one_of("terrain", names_of_tiles(pack, tiles));
  return place ? std::optional(tiles[*place]) : std::nullopt;
}

std::optional<Tile> look_up_ground(const Node& where, std::string_view name, const engine::Pack& pack) {
  const std::vector<Tile> tiles = pack.tiles.grounds();
  const std::vector<std::string_view> names = names_of_tiles(pack, tiles);
  if (const auto found = std::ranges::find(names, name); found != names.end()) return tiles[found - names.begin()];
  if (std::ranges::count(built_in_terrain, name) > 0) {
    where.fail(R"(only a map places doors, stairs and goals; name "floor", "wall", "water" or the pack's own terrain)");
  } else {
    where.fail_unknown("terrain", name, names);
  }
  return {};
}

}  // namespace fray::content
