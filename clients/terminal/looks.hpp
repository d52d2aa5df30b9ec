#pragma once

#include "area.hpp"

namespace fray::terminal {

// A map cell is two columns wide: about square, and room for a wide glyph.
inline constexpr int cell_columns = 2;

// The actor that the panels follow: the player's own, or else the one whose turn it is. Null if there are no entities.
const protocol::Entity* focus_of(const client::Match& match);

// An entity whose pack gives it no colour has that of its side. `mine` is `match.my_actor()`, found once for many.
void draw_glyph(Area cell, const client::Match& match, const protocol::Entity& entity, const protocol::Entity* mine);

}  // namespace fray::terminal
