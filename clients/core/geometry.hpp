#pragma once

#include <string_view>

#include "fray/protocol/state.hpp"

// Distances and shapes as docs/rules.md gives them, for drawing wind-ups and for simple bots. A pack may have rules
// of its own, so ask `Client::preview` what an action may be aimed at and whom it reaches.
namespace fray::client {

using protocol::Cell;

constexpr Cell plus(Cell a, Cell b) { return {a[0] + b[0], a[1] + b[1]}; }
constexpr Cell minus(Cell a, Cell b) { return {a[0] - b[0], a[1] - b[1]}; }
constexpr std::int64_t squared(Cell span) {
  return (std::int64_t{span[0]} * span[0]) + (std::int64_t{span[1]} * span[1]);
}
// A circle of `range` and a half, so that range 1 takes in the diagonals.
constexpr bool within(Cell span, int range) { return squared(span) <= std::int64_t{range} * (range + 1); }
inline bool has_diagonals(const protocol::State& state) { return state.directions != 4; }
// The same in a given match: a diamond, if it has no diagonals.
bool within(const protocol::State& state, Cell span, int range);

// One step in a direction such as "ne". Zero for anything else.
Cell offset_of(std::string_view dir);
// The nearest of the eight directions. Empty for a span of zero.
std::optional<std::string> direction_of(Cell span);
// The nearest of those that the match has. Without diagonals, north and south win a tie.
std::optional<std::string> direction_of(const protocol::State& state, Cell span);

// Null unless the cell is of one of the pack's own kinds.
const protocol::Terrain* own_terrain_at(const protocol::State& state, Cell cell);

// The cell of an entity that is nearest to another cell.
Cell closest_cell(const protocol::Entity& entity, Cell to);
// An actor in reserve covers nothing.
inline bool covers(const protocol::Entity& entity, Cell cell) {
  return !entity.reserve && closest_cell(entity, cell) == cell;
}
// The shortest span from one to the other.
Cell gap(const protocol::Entity& from, const protocol::Entity& to);

// The number of the floor that holds a cell, from 0, and its bounds. A map without floors is one floor.
int floor_number(const protocol::State& state, Cell cell);
protocol::Floor floor_around(const protocol::State& state, Cell cell);

// Each cell of runs such as a preview's `cells`.
std::vector<Cell> cells_in(const std::vector<protocol::Run>& runs);

const protocol::Entity* living_actor_at(const protocol::State& state, Cell cell);
// For a shot: nothing between the two cells blocks shots.
bool has_clear_line(const protocol::State& state, Cell from, Cell to);

// What `user` would cover by aiming at a cell, or in a direction. Without an area that is the cell, or the ray.
std::vector<Cell> cells_hit(const protocol::State& state, const protocol::Entity& user,
                            const std::optional<protocol::Area>& area, Cell aim);
std::vector<Cell> cells_hit(const protocol::State& state, const protocol::Entity& user,
                            const std::optional<protocol::Area>& area, std::string_view dir, int range);

}  // namespace fray::client
