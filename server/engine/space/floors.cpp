#include "fray/engine/space/floors.hpp"

#include "fray/engine/model/script.hpp"
#include "fray/engine/space/generator.hpp"
#include "fray/engine/space/patches.hpp"

namespace fray::engine {
namespace {

using Tiles = std::shared_ptr<const Grid<Tile>>;

Floor survey(const Grid<Tile>& tiles, int top) {
  std::array<std::optional<Cell>, built_in_glyphs.size()> first_of;
  std::optional<Cell> first;
  Cell last;
  Box{{}, tiles.size()}.each_cell([&](Cell cell) {
    if (!is_walkable(tiles[cell])) return;
    last = cell;
    if (!first) first = cell;
    if (is_own(tiles[cell])) return;
    if (auto& known = first_of[number_of(tiles[cell])]; !known) known = cell;
  });
  const auto find = [&](Tile tile, Cell otherwise) { return first_of[number_of(tile)].value_or(otherwise); };
  const Cell corner{0, top};
  return {{corner, tiles.size()},
          corner + find(Tile::stairs_up, first.value_or(last)),
          corner + find(Tile::stairs_down, find(Tile::goal, last))};
}

Tiles stack(const std::vector<Tiles>& layers, const std::vector<Floor>& floors) {
  if (layers.size() == 1) return layers.front();
  Size size{0, 0};
  for (const Floor& floor : floors)
    size = {std::max(size.width, floor.box.size.width), floor.box.at.y + floor.box.size.height};
  auto all = std::make_shared<Grid<Tile>>(size, Tile::none);
  for (std::size_t index = 0; index < layers.size(); ++index) {
    const Box& box = floors[index].box;
    box.each_cell([&](Cell cell) { (*all)[cell] = (*layers[index])[cell - box.at]; });
  }
  return all;
}

class Drawer {
 public:
  Drawer(const Setup& setup, Meter& meter) : setup_(setup), meter_(meter) {}

  Dungeon draw(const Generator& generator, int floor) {
    std::int64_t draws = 0;
    Dungeon dungeon = draw_bare(generator, floor, draws);
    lay_patches(dungeon, generator.patches, {setup_.key, stream::floor(floor), draws});
    return dungeon;
  }

  std::vector<std::pair<const Script*, std::string>> failures;

 private:
  Dungeon draw_bare(const Generator& generator, int floor, std::int64_t& draws) {
    const Roller roller(setup_.key, stream::floor(floor), draws);
    if (generator.script == nullptr) return generate(generator, roller);
    const ScriptCall call{.role = Role::generator,
                          .size = generator.size,
                          .floor = floor,
                          .tiles = &setup_.pack->tiles,
                          .compass = setup_.scenario->compass,
                          .roller = roller,
                          .budget = limits::generator_work};
    ScriptResult result = run_within(*generator.script, call, budget_, meter_);
    for (std::string& line : result.printed) add_printed(meter_.printed, std::move(line));
    if (result.error) {
      failures.emplace_back(generator.script, *result.error);
      draws = 0;
      return generate(generator, roller);
    }
    auto& tiles = std::get<Grid<Tile>>(result.answer);
    const Floor found = survey(tiles, 0);
    tiles[found.start] = Tile::floor;
    return {std::move(tiles), found.start, found.exit};
  }

  const Setup& setup_;
  Meter& meter_;
  ScriptBudget budget_;
};

Tile way_on(const Scenario& scenario, int floor) {
  if (floor + 1 < std::ssize(scenario.floors)) return Tile::stairs_down;
  return scenario.victory == Victory::goal ? Tile::goal : Tile::floor;
}

Terrain lay_terrain(const Setup& setup, Meter& meter) {
  const Scenario& scenario = *setup.scenario;
  std::vector<Tiles> layers;
  std::vector<Floor> floors;
  Drawer drawer(setup, meter);
  int top = 0;
  for (const FloorPlan& plan : scenario.floors) {
    if (const auto* drawn = std::get_if<Tiles>(&plan)) {
      floors.push_back(survey(*layers.emplace_back(*drawn), top));
    } else {
      const int index = static_cast<int>(floors.size());
      Dungeon dungeon = drawer.draw(std::get<Generator>(plan), index);
      if (index > 0) dungeon.tiles[dungeon.start] = Tile::stairs_up;
      dungeon.tiles[dungeon.exit] = way_on(scenario, index);
      const Cell corner{0, top};
      floors.push_back({{corner, dungeon.tiles.size()}, corner + dungeon.start, corner + dungeon.exit});
      layers.push_back(std::make_shared<Grid<Tile>>(std::move(dungeon.tiles)));
    }
    top += floors.back().box.size.height + 1;
  }
  return {TileMap(stack(layers, floors)), floors, std::move(drawer.failures), std::move(meter.printed)};
}

}  // namespace

World empty_world(Setup setup) {
  Meter meter{.recorded = setup.rules().records_facts ? setup.facts : std::nullopt};
  Terrain terrain = lay_terrain(setup, meter);
  terrain.compass = setup.scenario->compass;
  setup.facts = std::move(meter.facts);
  return {std::move(setup), std::move(terrain)};
}

}  // namespace fray::engine
