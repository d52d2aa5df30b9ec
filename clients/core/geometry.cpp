#include "fray/client/geometry.hpp"

#include <algorithm>
#include <cstdlib>

namespace fray::client {
namespace {

using protocol::Entity;
using protocol::State;

constexpr auto directions = std::to_array<std::pair<std::string_view, Cell>>({
    {"n", {0, -1}},
    {"ne", {1, -1}},
    {"e", {1, 0}},
    {"se", {1, 1}},
    {"s", {0, 1}},
    {"sw", {-1, 1}},
    {"w", {-1, 0}},
    {"nw", {-1, -1}},
});

int steps(Cell span) { return std::max(std::abs(span[0]), std::abs(span[1])); }

// The cell `step` moves along a span that is not zero. `up` settles a line that runs exactly between two cells.
Cell along(Cell span, int step, bool up = true) {
  const std::int64_t length = steps(span);
  const auto part = [&](int whole) {
    const std::int64_t doubled = (std::int64_t{2} * whole * step) + length - (up ? 0 : 1);
    return static_cast<int>(doubled / (2 * length)) - (doubled % (2 * length) < 0 ? 1 : 0);
  };
  return {part(span[0]), part(span[1])};
}

char tile_at(const State& state, Cell cell) {
  const auto [x, y] = cell;
  return y < 0 || y >= std::ssize(state.map) || x < 0 || x >= std::ssize(state.map[y]) ? ' ' : state.map[y][x];
}

bool blocks_shots(const State& state, Cell cell) {
  if (const protocol::Terrain* own = own_terrain_at(state, cell)) return std::ranges::count(own->blocks, "shots") > 0;
  const char tile = tile_at(state, cell);
  return tile == '#' || tile == '+' || tile == ' ';
}

// Nothing reaches it. What blocks shots but not walking is cover: it can be hit, and shields what lies behind it.
bool is_solid(const State& state, Cell cell) {
  const protocol::Terrain* own = own_terrain_at(state, cell);
  return blocks_shots(state, cell) && (own == nullptr || std::ranges::count(own->blocks, "walking") > 0);
}

bool is_in_cone(Cell span, Cell axis) {
  const std::int64_t dot = (std::int64_t{span[0]} * axis[0]) + (std::int64_t{span[1]} * axis[1]);
  return dot > 0 && 2 * dot * dot >= squared(span) * squared(axis);
}

std::vector<Cell> line_from(const State& state, Cell origin, Cell span, int length) {
  std::vector<Cell> cells;
  for (int step = 1; span != Cell{} && step <= length; ++step) {
    Cell cell = plus(origin, along(span, step));
    if (blocks_shots(state, cell)) cell = plus(origin, along(span, step, false));
    if (is_solid(state, cell) || (!has_diagonals(state) && !within(state, minus(cell, origin), length))) break;
    cells.push_back(cell);
    if (blocks_shots(state, cell)) break;
  }
  return cells;
}

std::vector<Cell> area_cells(const State& state, const protocol::Area& area, Cell origin, Cell aim) {
  if (area.shape == "line") return line_from(state, origin, minus(aim, origin), area.size);
  const bool is_cone = area.shape == "cone";
  const Cell centre = is_cone ? origin : aim;
  std::vector<Cell> cells;
  const auto [width, height] = floor_around(state, centre).size;
  const Cell reach{std::min(area.size, width), std::min(area.size, height)};
  for (int y = -reach[1]; y <= reach[1]; ++y) {
    for (int x = -reach[0]; x <= reach[0]; ++x) {
      const Cell cell = plus(centre, {x, y});
      if (!within(state, {x, y}, area.size) || (is_cone && !is_in_cone({x, y}, minus(aim, origin)))) continue;
      if (!is_solid(state, cell) && has_clear_line(state, centre, cell)) cells.push_back(cell);
    }
  }
  return cells;
}

}  // namespace

bool within(const State& state, Cell span, int range) {
  if (has_diagonals(state)) return within(span, range);
  return std::abs(std::int64_t{span[0]}) + std::abs(std::int64_t{span[1]}) <= range;
}

Cell offset_of(std::string_view dir) {
  const auto found = std::ranges::find(directions, dir, &std::pair<std::string_view, Cell>::first);
  return found == directions.end() ? Cell{} : found->second;
}

std::optional<std::string> direction_of(Cell span) {
  if (span == Cell{}) return {};
  return std::string(std::ranges::find(directions, along(span, 1), &std::pair<std::string_view, Cell>::second)->first);
}

std::optional<std::string> direction_of(const State& state, Cell span) {
  if (has_diagonals(state)) return direction_of(span);
  return direction_of(std::abs(span[0]) > std::abs(span[1]) ? Cell{span[0], 0} : Cell{0, span[1]});
}

const protocol::Terrain* own_terrain_at(const State& state, Cell cell) {
  const char tile = tile_at(state, cell);
  const auto found = std::ranges::find(state.terrain, std::string_view(&tile, 1), &protocol::Terrain::glyph);
  return found == state.terrain.end() ? nullptr : &*found;
}

Cell closest_cell(const Entity& entity, Cell to) {
  const Cell at = entity.cell();
  return {std::max(at[0], std::min(to[0], at[0] + entity.size[0] - 1)),
          std::max(at[1], std::min(to[1], at[1] + entity.size[1] - 1))};
}

Cell gap(const Entity& from, const Entity& to) {
  const Cell end = closest_cell(to, from.cell());
  return minus(end, closest_cell(from, end));
}

int floor_number(const State& state, Cell cell) {
  const auto found = std::ranges::find_if(state.floors, [&](const protocol::Floor& floor) {
    const auto [x, y] = minus(cell, floor.at);
    return x >= 0 && x < floor.size[0] && y >= 0 && y < floor.size[1];
  });
  return found == state.floors.end() ? 0 : static_cast<int>(found - state.floors.begin());
}

protocol::Floor floor_around(const State& state, Cell cell) {
  if (state.map.empty()) return {};
  const Cell whole{static_cast<int>(state.map.front().size()), static_cast<int>(state.map.size())};
  if (state.floors.empty()) return {.size = whole};
  const auto [at, size] = state.floors[floor_number(state, cell)];
  return {at, {std::clamp(size[0], 0, whole[0]), std::clamp(size[1], 0, whole[1])}};
}

std::vector<Cell> cells_in(const std::vector<protocol::Run>& runs) {
  std::vector<Cell> cells;
  for (const auto& [x, y, count] : runs) {
    for (int step = 0; step < count; ++step) cells.push_back({x + step, y});
  }
  return cells;
}

const Entity* living_actor_at(const State& state, Cell cell) {
  const auto found =
      std::ranges::find_if(state.entities, [&](const Entity& entity) { return entity.alive && covers(entity, cell); });
  return found == state.entities.end() ? nullptr : &*found;
}

bool has_clear_line(const State& state, Cell from, Cell to) {
  const Cell span = minus(to, from);
  const auto is_clear = [&](bool up) {
    for (int step = 1; step < steps(span); ++step) {
      if (blocks_shots(state, plus(from, along(span, step, up)))) return false;
    }
    return true;
  };
  return is_clear(true) || is_clear(false);
}

std::vector<Cell> cells_hit(const State& state, const Entity& user, const std::optional<protocol::Area>& area,
                            Cell aim) {
  return area ? area_cells(state, *area, closest_cell(user, aim), aim) : std::vector{aim};
}

std::vector<Cell> cells_hit(const State& state, const Entity& user, const std::optional<protocol::Area>& area,
                            std::string_view dir, int range) {
  const Cell way = offset_of(dir);
  const Cell edge = closest_cell(user, plus(user.cell(), {way[0] * user.size[0], way[1] * user.size[1]}));
  std::vector<Cell> ray = line_from(state, edge, way, std::max(range, 1));
  const auto stop = std::ranges::find_if(ray, [&](Cell cell) {
    const Entity* met = living_actor_at(state, cell);
    return met != nullptr && met->team != user.team;
  });
  if (stop != ray.end()) ray.erase(stop + 1, ray.end());
  return area ? area_cells(state, *area, edge, ray.empty() ? plus(edge, way) : ray.back()) : ray;
}

}  // namespace fray::client
