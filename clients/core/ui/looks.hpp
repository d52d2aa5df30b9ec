#pragma once

#include "fray/client/match.hpp"

// How things look when a pack gives no sprite.
namespace fray::client::ui {

struct Rgb {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  friend bool operator==(const Rgb&, const Rgb&) = default;
};

// A pack's colour, `#rrggbb`. Empty for anything else.
std::optional<Rgb> parse_color(std::string_view color);

struct Glyph {
  // One character, which may be wide. It points into the state, or is a literal.
  std::string_view text;
  Rgb color;
};

// A dead actor's is its corpse. Without a colour from the pack, it is that of a friend, a foe or a thing.
Glyph glyph_of(const Match& match, const protocol::Entity& entity);

enum class Terrain : std::uint8_t { none, floor, wall, door, open_door, stairs_down, stairs_up, goal, water, own };

// `none` is outside the map, or not yet seen. `own_terrain_at` tells more of one that is the pack's `own`.
Terrain terrain_at(const protocol::State& state, protocol::Cell cell);
Glyph glyph_of(Terrain terrain);
// Of the terrain there, whether it is built in or the pack's own.
Glyph glyph_at(const protocol::State& state, protocol::Cell cell);
// "Stairs down".
std::string_view title_of(Terrain terrain);

}  // namespace fray::client::ui
