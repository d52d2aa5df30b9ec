#include "fray/client/ui/looks.hpp"

#include <algorithm>
#include <charconv>

#include "fray/client/geometry.hpp"

namespace fray::client::ui {
namespace {

constexpr Rgb own_color{0xff, 0xd7, 0x5f};
constexpr Rgb friend_color{0x5f, 0xaf, 0xff};
constexpr Rgb foe_color{0xff, 0x5f, 0x5f};
constexpr Rgb thing_color{0xd7, 0xd7, 0xaf};
constexpr Rgb corpse_color{0x87, 0x5f, 0x5f};

struct TerrainLook {
  char tile;
  std::string_view title;
  Glyph glyph;
};

// In the order of `Terrain`.
constexpr std::array terrain_looks{
    TerrainLook{' ', "Unexplored", {" ", {}}},
    TerrainLook{'.', "Floor", {"·", {0x87, 0x87, 0x87}}},
    TerrainLook{'#', "Wall", {"#", {0x87, 0x87, 0xaf}}},
    TerrainLook{'+', "Door", {"+", {0xd7, 0x87, 0x5f}}},
    TerrainLook{'\'', "Open door", {"'", {0xd7, 0x87, 0x5f}}},
    TerrainLook{'>', "Stairs down", {">", {0xff, 0xff, 0xff}}},
    TerrainLook{'<', "Stairs up", {"<", {0xff, 0xff, 0xff}}},
    TerrainLook{'*', "Goal", {"*", {0xff, 0xd7, 0x00}}},
    TerrainLook{'~', "Water", {"~", {0x00, 0x87, 0xd7}}},
    TerrainLook{'\0', "Terrain", {"?", thing_color}},
};

Rgb side_color(const Match& match, const protocol::Entity& entity) {
  if (match.is_mine(entity)) return own_color;
  if (entity.team.empty()) return thing_color;
  const bool is_friend = match.state.team.empty() ? entity.seat.has_value() : entity.team == match.state.team;
  return is_friend ? friend_color : foe_color;
}

}  // namespace

std::optional<Rgb> parse_color(std::string_view color) {
  if (color.size() != std::string_view("#rrggbb").size() || color.front() != '#') return {};
  std::uint32_t bits = 0;
  const char* const end = color.data() + color.size();
  if (std::from_chars(color.data() + 1, end, bits, 16).ptr != end) return {};
  return Rgb{static_cast<std::uint8_t>(bits >> 16), static_cast<std::uint8_t>(bits >> 8),
             static_cast<std::uint8_t>(bits)};
}

Glyph glyph_of(const Match& match, const protocol::Entity& entity) {
  if (!entity.alive && entity.is_actor()) return {entity.corpse, corpse_color};
  const std::optional<Rgb> own = parse_color(entity.color);
  return {entity.glyph, own ? *own : side_color(match, entity)};
}

Terrain terrain_at(const protocol::State& state, protocol::Cell cell) {
  const auto [x, y] = cell;
  if (y < 0 || y >= std::ssize(state.map) || x < 0 || x >= std::ssize(state.map[y])) return Terrain::none;
  const auto found = std::ranges::find(terrain_looks, state.map[y][x], &TerrainLook::tile);
  if (found != terrain_looks.end()) return static_cast<Terrain>(found - terrain_looks.begin());
  return own_terrain_at(state, cell) != nullptr ? Terrain::own : Terrain::floor;
}

Glyph glyph_at(const protocol::State& state, protocol::Cell cell) {
  const protocol::Terrain* own = own_terrain_at(state, cell);
  if (own == nullptr) return glyph_of(terrain_at(state, cell));
  return {own->glyph, parse_color(own->color).value_or(thing_color)};
}

Glyph glyph_of(Terrain terrain) { return terrain_looks[static_cast<int>(terrain)].glyph; }
std::string_view title_of(Terrain terrain) { return terrain_looks[static_cast<int>(terrain)].title; }

}  // namespace fray::client::ui
