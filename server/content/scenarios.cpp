#include <fmt/format.h>

#include "fray/content/definitions.hpp"
#include "fray/content/maps.hpp"
#include "fray/content/passives.hpp"
#include "fray/content/scripts.hpp"
#include "fray/content/spawn_checker.hpp"
#include "fray/content/spawns.hpp"
#include "fray/content/turns.hpp"
#include "fray/content/values.hpp"
#include "fray/content/variables.hpp"

namespace fray::content {
namespace {

namespace rules = engine::limits;
using engine::Scenario;
using engine::Tile;
using engine::Victory;

// A generated floor gets what it needs, and a reported one is not blamed again.
bool lacks(const engine::FloorPlan& plan, Tile wanted) {
  const auto* map = drawing_of(plan);
  return map != nullptr && count_tiles(*map, [&](Tile tile) { return tile == wanted; }) == 0;
}

void check_floors(const Node& whole, const std::vector<Node>& nodes, const std::vector<engine::FloorPlan>& floors) {
  std::size_t width = 0;
  std::size_t height = 0;
  for (const engine::FloorPlan& plan : floors) {
    const engine::Size size = size_of(plan).value_or(engine::Size{});
    width = std::max<std::size_t>(width, size.width);
    height += size.height;
  }
  if (width * height > limits::scenario_cells) {
    return whole.fail(fmt::format("these floors are up to {} wide and {} high together; the limit is {} cells", width,
                                  height, limits::scenario_cells));
  }
  for (std::size_t floor = 1; floor < floors.size(); ++floor) {
    if (lacks(floors[floor - 1], Tile::stairs_down))
      nodes[floor - 1].fail(R"(this floor needs stairs down, ">", to the next)");
    if (lacks(floors[floor], Tile::stairs_up))
      nodes[floor].fail(R"(this floor needs stairs up, "<", to the one before)");
  }
}

void keep_markers(const Node& whole, const std::vector<Map>& maps, Scenario& scenario) {
  std::uint64_t bytes = 0;
  std::uint64_t cells = 0;
  for (const Map& map : maps) {
    scenario.markers.push_back(map.markers);
    bytes += map.marker_bytes;
    cells += map.marker_cells;
  }
  if (bytes <= limits::marker_bytes && cells <= limits::marker_cells) return;
  whole.fail(
      fmt::format("a scenario's markers may hold {} MiB and cover {} cells; in Tiled, clear the class of objects "
                  "that your client does not need",
                  limits::marker_bytes >> 20, limits::marker_cells));
}

std::vector<Map> read_maps(const std::vector<Node>& nodes, const Node& tiled_field, MapReader& map_reader) {
  std::optional<tiled::Legend> legend;
  // Under a faulty legend, the maps would be blamed for naming no terrain.
  if (!tiled_field.passes([&] { legend = tiled::read_legend(tiled_field, map_reader.pack()); }))
    return std::vector<Map>(nodes.size());
  std::vector<Map> maps;
  std::vector<const tiled::Vocabulary*> vocabularies;
  for (const Node& node : nodes) {
    const Map& map = maps.emplace_back(map_reader.read(node, *legend));
    if (map.vocabulary != nullptr) vocabularies.push_back(map.vocabulary.get());
  }
  if (std::ranges::all_of(maps, [](const Map& map) { return size_of(map.plan).has_value(); })) {
    tiled::check_legend(*legend, vocabularies);
  }
  return maps;
}

std::vector<Map> read_floors(Fields& fields, MapReader& map_reader, Scenario& scenario) {
  const Node map = fields.optional("map");
  const Node floors = fields.optional("floors");
  if (map && floors) floors.fail(R"(a scenario has "map" or "floors", not both)");
  if (floors.is_empty_list()) floors.fail("list at least one floor");
  const std::vector<Node> nodes = map && !floors ? std::vector{map} : floors.items(limits::floors);
  std::vector<Map> maps = read_maps(nodes, fields.optional("tiled"), map_reader);
  for (const Map& one : maps) scenario.floors.push_back(one.plan);
  keep_markers(floors ? floors : map, maps, scenario);
  // A reported floor stands in, so that the spawns are not blamed for having places.
  if (floors && nodes.empty()) scenario.floors.resize(limits::floors);
  if (nodes.size() > 1) check_floors(floors, nodes, scenario.floors);
  return maps;
}

void read_sight(Fields& fields, Scenario& scenario) {
  const Node fog = fields.optional("fog");
  scenario.fog = fog.flag().value_or(false);
  if (scenario.fog && scenario.floors.empty()) fog.fail(R"(this needs a "map", and the scenario has none)");
  scenario.sight = fields.optional("sight").number(1, rules::range).value_or(scenario.sight);
  scenario.spectators =
      fields.optional("spectators").choice<engine::Spectators>("spectator rule").value_or(scenario.spectators);
}

bool has_goal(const std::vector<engine::FloorPlan>& floors) {
  if (floors.empty()) return false;
  return !lacks(floors.back(), Tile::goal) || std::ranges::any_of(floors, [](const engine::FloorPlan& plan) {
    return drawing_of(plan) != nullptr && !lacks(plan, Tile::goal);
  });
}

void read_ending(Fields& fields, Scenario& scenario) {
  const Node victory = fields.optional("victory");
  scenario.victory = victory.choice<Victory>("victory rule").value_or(victory ? Victory::none : scenario.victory);
  if (scenario.victory == Victory::goal && !has_goal(scenario.floors)) victory.fail(R"(no floor has a goal, "*")");
  const bool survives = scenario.victory == Victory::survive;
  const Node ticks = survives ? fields.required("survive_ticks") : fields.optional("survive_ticks");
  scenario.survive_ticks = ticks.number(1, rules::endless).value_or(0);
  if (ticks && !survives) ticks.fail(R"(this counts only with "victory": "survive")");
  scenario.turn_limit = fields.optional("turn_limit").number(1, rules::endless);
  scenario.continues = fields.optional("continues").flag().value_or(false);
}

void read_pace(Fields& fields, Scenario& scenario) {
  scenario.tick_rate = fields.optional("tick_rate").number(0, limits::tick_rate).value_or(0);
  const Node timer = fields.optional("timer");
  timer.fields([&](Fields& parts) {
    scenario.timer = {
        .turn_ms = parts.required("turn_seconds").thousandths(1, limits::timer_ms).value_or(0),
        .bank_ms = parts.optional("bank_seconds").thousandths(0, limits::timer_ms).value_or(0),
        .on_expiry = parts.optional("on_expiry").choice<engine::Expiry>("expiry rule").value_or(engine::Expiry::wait)};
  });
  if (timer && scenario.tick_rate > 0)
    timer.fail("in real time no turn waits for a player, so there is nothing to time");
  scenario.stand_in_ms = fields.optional("stand_in_seconds").thousandths(1, limits::timer_ms);
}

void read_compass(const Node& node, Scenario& scenario) {
  const std::optional<int> directions = node.number(-rules::hp, rules::hp);
  if (directions && directions != 4 && directions != 8) node.fail_expecting("4 or 8");
  scenario.compass.has_diagonals = directions != 4;
  if (directions == 4 && scenario.floors.empty()) node.fail(R"(this needs a "map", and the scenario has none)");
}

void read_own_rules(Fields& fields, const engine::Pack& pack, Scenario& scenario) {
  engine::Passives passives;
  read_passives(fields, pack, engine::Owner::scenario, passives);
  if (!passives.modifiers.empty() || !passives.triggers.empty() || !passives.restrictions.empty())
    scenario.passives = std::make_shared<engine::Passives>(std::move(passives));
  read_variables(fields.optional("variables"), pack, Undeclared::refused, scenario.variables);
}

class SpawnLists {
 public:
  SpawnLists(const engine::Pack& pack, Scenario& scenario)
      : pack_(pack), scenario_(scenario), checker_(pack, scenario) {}

  void read_first(Fields& fields, const std::vector<Map>& maps) {
    checker_.begin_list(/*wave=*/{});
    const Node list = fields.optional("spawns");
    std::vector<Node> nodes;
    whole_ = list.passes([&] { nodes = list.items(limits::spawns); });
    for (const Node& node : nodes) read(node, 0, scenario_.spawns);
    for (int floor = 0; floor < std::ssize(maps); ++floor) {
      for (const Node& node : maps[floor].spawns) read(node, floor, scenario_.spawns);
      // It may have held the seats.
      whole_ = whole_ && size_of(maps[floor].plan);
    }
  }

  void read_wave(Fields& fields) {
    checker_.begin_list(scenario_.waves.size());
    engine::Wave& wave = scenario_.waves.emplace_back();
    const Node tick = fields.optional("tick");
    wave.tick = tick.number(1, rules::endless);
    if (wave.tick && *wave.tick < latest_wave_)
      tick.fail("waves come in the order of their list, so ticks cannot fall");
    latest_wave_ = wave.tick.value_or(latest_wave_);
    const Node list = fields.required("spawns");
    for (const Node& node : list.items(limits::spawns)) read(node, 0, wave.spawns);
    const bool has_actor = std::ranges::any_of(wave.spawns, &engine::Spawn::is_actor);
    if (whole_ && list.is_list() && !tick && !has_actor) {
      list.fail(R"(a wave without a "tick" comes when its actors' teams are gone, so it needs an actor)");
    }
  }

  void finish(const Node& scenario) {
    // A spawn that could not be read may have had the missing seat or team.
    scenario_.seats = whole_ ? checker_.finish(scenario["spawns"]) : 0;
  }

 private:
  void read(const Node& node, int floor, std::vector<engine::Spawn>& spawns) {
    engine::Spawn& spawn = spawns.emplace_back();
    spawn.floor = floor;
    if (node.passes([&] { node.fields([&](Fields& fields) { read_spawn(fields, pack_, scenario_, spawn); }); })) {
      checker_.add(spawn, spawns.size() - 1, node);
    } else {
      whole_ = false;
    }
  }

  const engine::Pack& pack_;
  Scenario& scenario_;
  SpawnChecker checker_;
  engine::Tick latest_wave_ = 0;
  bool whole_ = true;
};

}  // namespace

void read_scenario(Fields& fields, const engine::Pack& pack, MapReader& map_reader, Scenario& scenario) {
  const std::vector<Map> maps = read_floors(fields, map_reader, scenario);
  read_compass(fields.optional("directions"), scenario);
  read_sight(fields, scenario);
  read_ending(fields, scenario);
  scenario.victory_script = read_script(fields.optional("victory_script"), pack);
  scenario.bot_script = read_script(fields.optional("bot_script"), pack);
  scenario.judge_script = read_script(fields.optional("judge_script"), pack);
  read_pace(fields, scenario);
  read_turns(fields, scenario);
  read_own_rules(fields, pack, scenario);
  const Node round = fields.optional("round_ticks");
  const std::optional<int> round_ticks = round.number(1, rules::duration);
  const Node classes = fields.optional("classes");
  scenario.classes = read_distinct(classes, "actor", pack.actors, limits::entries);
  for (const engine::ActorKind* kind : scenario.classes) check_mover(classes, *kind, scenario);

  SpawnLists lists(pack, scenario);
  lists.read_first(fields, maps);
  for (const Node& wave : fields.optional("waves").items(limits::waves)) {
    wave.fields([&](Fields& parts) { lists.read_wave(parts); });
  }
  scenario.round_ticks = round_ticks.value_or(usual_round_ticks(scenario));
  check_round(round, scenario);
  lists.finish(fields.object());

  const int seats = scenario.seats > 0 ? scenario.seats : rules::seats;
  scenario.min_seats = fields.optional("min_seats").number(1, seats).value_or(seats);
  scenario.late_join = fields.optional("late_join").flag().value_or(false);

  scenario.player_setup = fields.optional("player_setup").flag().value_or(false);
}

}  // namespace fray::content
