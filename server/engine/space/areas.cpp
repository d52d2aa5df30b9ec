#include "fray/engine/space/areas.hpp"

#include "fray/engine/space/field_of_view.hpp"

namespace fray::engine {
namespace {

// A quarter of a circle, with its edges.
bool is_in_cone(Cell span, Cell axis) {
  const std::int64_t dot = (span.x * axis.x) + (span.y * axis.y);
  return dot > 0 && 2 * dot * dot >= std::int64_t{squared(span)} * squared(axis);
}

std::vector<Cell> line_of(const Terrain& terrain, const AimedArea& aimed) {
  std::vector<Cell> cells;
  const Cell span = aimed.aim - aimed.origin;
  for (int step = 1; span != Cell{} && step <= aimed.area.size; ++step) {
    Cell cell = aimed.origin + along(span, step);
    if (is_opaque(terrain[cell])) cell = aimed.origin + along(span, step, false);
    if (is_opaque(terrain[cell])) break;
    cells.push_back(cell);
  }
  return cells;
}

std::vector<Cell> occupied_cells(const World& world, Effort& effort, const AimedArea& aimed) {
  const auto [shape, size] = aimed.area;
  if (shape == Shape::line) return line_of(world.terrain, aimed);
  const Cell centre = shape == Shape::radius ? aimed.aim : aimed.origin;
  std::vector<Cell> cells;
  if (is_opaque(world.terrain[centre])) return cells;
  square_around(centre, size).each_cell([&](Cell cell) {
    effort += effort_of::cell;
    if (world.actor_at(cell) != nullptr && covers(world.terrain, aimed, cell)) cells.push_back(cell);
  });
  return cells;
}

}  // namespace

bool covers(const Terrain& terrain, const AimedArea& aimed, Cell cell) {
  const auto [shape, size] = aimed.area;
  if (shape == Shape::line) return std::ranges::count(line_of(terrain, aimed), cell) > 0;
  const Cell centre = shape == Shape::radius ? aimed.aim : aimed.origin;
  if (!within(cell - centre, size) || is_opaque(terrain[centre]) || is_opaque(terrain[cell])) return false;
  if (shape == Shape::cone && !is_in_cone(cell - centre, aimed.aim - centre)) return false;
  return is_clear_line(*terrain.tiles, centre, cell);
}

std::vector<Target> actors_in(const World& world, Effort& effort, const AimedArea& aimed, const Entity& user,
                              Side side) {
  if (!world.has_map()) return everyone_on(world, effort, side, user);
  std::vector<Target> found;
  for (const Cell cell : occupied_cells(world, effort, aimed)) {
    const Entity* actor = world.actor_at(cell);
    if (actor != nullptr && (user.team == no_team || on_side(side, user, *actor))) found.push_back({actor->id});
  }
  std::ranges::sort(found, {}, &Target::id);
  found.erase(std::ranges::unique(found, {}, &Target::id).begin(), found.end());
  return found;
}

std::vector<Target> everyone_on(const World& world, Effort& effort, Side side, const Entity& user) {
  std::vector<Target> found;
  world.each_actor(teams_on(side, user.team), [&](const Entity& other) {
    if (other.alive()) found.push_back({other.id});
  });
  std::ranges::sort(found, {}, &Target::id);
  effort += effort_of::cell * std::ssize(world.entities);
  return found;
}

}  // namespace fray::engine
