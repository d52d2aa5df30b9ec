#include "fray/engine/space/areas.hpp"

#include "fray/engine/space/field_of_view.hpp"
#include "fray/engine/space/fog.hpp"

namespace fray::engine {
namespace {

// A quarter of a circle, with its edges.
bool is_in_cone(Cell span, Cell axis) {
  const std::int64_t dot = (span.x * axis.x) + (span.y * axis.y);
  return dot > 0 && 2 * dot * dot >= std::int64_t{squared(span)} * squared(axis);
}

std::vector<Cell> line_of(const AimedArea& aimed, Compass compass, auto&& tile_at) {
  std::vector<Cell> cells;
  const Cell span = aimed.aim - aimed.origin;
  for (int step = 1; span != Cell{} && step <= aimed.area.size; ++step) {
    Cell cell = aimed.origin + along(span, step);
    if (blocks_shots(tile_at(cell))) cell = aimed.origin + along(span, step, false);
    if (is_solid(tile_at(cell)) || compass.distance(cell - aimed.origin) > aimed.area.size) break;
    cells.push_back(cell);
    if (blocks_shots(tile_at(cell))) break;
  }
  return cells;
}

Cell spreads_from(const AimedArea& aimed) { return aimed.area.shape == Shape::radius ? aimed.aim : aimed.origin; }

// For a radius or a cone.
bool spreads_to(const AimedArea& aimed, Compass compass, Cell cell, auto&& tile_at) {
  const Cell centre = spreads_from(aimed);
  if (!compass.is_within(cell - centre, aimed.area.size) || is_solid(tile_at(centre)) || is_solid(tile_at(cell)))
    return false;
  if (aimed.area.shape == Shape::cone && !is_in_cone(cell - centre, aimed.aim - centre)) return false;
  return is_clear_line(centre, cell, blocks::shots, tile_at);
}

auto tiles_of(const Terrain& terrain) {
  return [&terrain](Cell cell) { return terrain[cell]; };
}

// At least those of these teams' actors. It looks at whichever are fewer: the cells, or the battle's entities.
std::vector<Cell> occupied_cells(const World& world, Effort& effort, const AimedArea& aimed, Teams teams) {
  const auto [shape, size] = aimed.area;
  if (shape == Shape::line) return line_of(aimed, world.compass(), tiles_of(world.terrain));
  const Cell centre = spreads_from(aimed);
  std::vector<Cell> cells;
  if (is_solid(world.terrain[centre])) return cells;
  const auto consider = [&](Cell cell) {
    if (world.actor_at(cell) != nullptr && covers(world.terrain, aimed, cell)) cells.push_back(cell);
  };
  const Box square = square_around(centre, size);
  const int count = square.size.width * square.size.height;
  effort += std::int64_t{effort_of::cell} * count;
  if (count < std::ssize(world.entities)) {
    square.each_cell(consider);
    return cells;
  }
  world.each_actor(teams, [&](const Entity& actor) {
    if (steps(gap(square, actor.box())) == 0) actor.box().each_cell(consider);
  });
  return cells;
}

}  // namespace

std::vector<Cell> cells_of(const Terrain& terrain, const AimedArea& aimed) {
  if (aimed.area.shape == Shape::line) return line_of(aimed, terrain.compass, tiles_of(terrain));
  std::vector<Cell> cells;
  square_around(spreads_from(aimed), aimed.area.size).each_cell([&](Cell cell) {
    if (covers(terrain, aimed, cell)) cells.push_back(cell);
  });
  return cells;
}

bool covers(const Terrain& terrain, const AimedArea& aimed, Cell cell) {
  if (aimed.area.shape == Shape::line)
    return std::ranges::count(line_of(aimed, terrain.compass, tiles_of(terrain)), cell) > 0;
  return spreads_to(aimed, terrain.compass, cell, tiles_of(terrain));
}

bool may_cover_the_unseen(const World& world, const Knowledge& knowledge, const AimedArea& aimed) {
  const auto tile_at = [&](Cell cell) { return most_open_tile(world, knowledge, cell); };
  const auto may_hide_someone = [&](Cell cell) { return !knowledge.sees(cell) && is_walkable(tile_at(cell)); };
  if (aimed.area.shape == Shape::line)
    return std::ranges::any_of(line_of(aimed, world.compass(), tile_at), may_hide_someone);
  return square_around(spreads_from(aimed), aimed.area.size).any_cell([&](Cell cell) {
    return may_hide_someone(cell) && spreads_to(aimed, world.compass(), cell, tile_at);
  });
}

std::vector<Target> actors_in(const World& world, Effort& effort, const AimedArea& aimed, const Entity& user,
                              Side side) {
  if (!world.has_map()) return everyone_on(world, effort, side, user);
  std::vector<Target> found;
  const Teams teams = user.team == no_team ? everyone : teams_on(side, user.team);
  for (const Cell cell : occupied_cells(world, effort, aimed, teams)) {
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
