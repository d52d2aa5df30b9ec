#include <set>

#include <fmt/format.h>

#include "fray/content/definitions.hpp"
#include "fray/content/limits.hpp"
#include "fray/content/maps.hpp"
#include "fray/content/values.hpp"

namespace fray::content {
namespace {

namespace rules = engine::limits;

class SpawnReader {
 public:
  SpawnReader(const engine::Pack& pack, engine::Scenario& scenario) : pack_(pack), scenario_(scenario) {}

  void read(Fields& fields) {
    engine::Spawn& spawn = scenario_.spawns.emplace_back();
    spawn.kind = fields.required("actor").reference("actor", pack_.actors);
    spawn.team = team(fields.required("team"));
    spawn.at = place(fields.required("at"));
    if (const auto seat = fields.optional("seat").number(0, rules::seats - 1)) {
      spawn.seat = static_cast<engine::Seat>(*seat);
      const auto [first, is_new] = seat_teams_.emplace(*seat, spawn.team);
      if (first->second != spawn.team) fields.object().fail("the actors of one seat must be on one team");
    }
    const engine::Hp max_hp = spawn.kind != nullptr ? spawn.kind->max_hp : rules::hp;
    spawn.hp = fields.optional("hp").number(1, max_hp).value_or(max_hp);
    spawn.energy = fields.optional("energy").number(0, rules::energy).value_or(0);
  }

  void count_seats(const Node& spawns) {
    if (seat_teams_.empty()) spawns.fail(R"(no spawn has a "seat", so nobody could play)");
    for (const auto& [seat, team] : seat_teams_) {
      if (seat != scenario_.seats) {
        return spawns.fail(fmt::format("seats count from 0 without gaps, but no spawn has seat {}", scenario_.seats));
      }
      ++scenario_.seats;
    }
  }

 private:
  engine::Team team(const Node& node) {
    const auto name = read_name(node);
    if (!name) return {};
    auto& teams = scenario_.teams;
    const auto index = std::ranges::find(teams, *name) - teams.begin();
    if (index == rules::teams) {
      node.fail(fmt::format("a scenario has at most {} teams", rules::teams));
      return {};
    }
    if (index == std::ssize(teams)) teams.push_back(*name);
    return static_cast<engine::Team>(index);
  }

  engine::Cell place(const Node& node) {
    const auto cell = read_cell(node);
    if (!cell || !scenario_.map) return {};
    const engine::Size size = scenario_.map->size();
    if (!scenario_.map->contains(*cell)) {
      node.fail(fmt::format("[{},{}] is outside the map, which is {} wide and {} high", cell->x, cell->y, size.width,
                            size.height));
    } else if ((*scenario_.map)[*cell] == engine::Tile::wall) {
      node.fail(fmt::format("[{},{}] is a wall", cell->x, cell->y));
    } else if (const auto [other, is_new] = taken_.emplace(*cell, scenario_.spawns.size() - 1); !is_new) {
      node.fail(fmt::format("[{},{}] is already taken by spawn {}", cell->x, cell->y, other->second));
    }
    return *cell;
  }

  const engine::Pack& pack_;
  engine::Scenario& scenario_;
  std::map<engine::Cell, std::size_t> taken_;
  std::map<int, engine::Team> seat_teams_;
};

}  // namespace

void read_scenario(Fields& fields, const engine::Pack& pack, engine::Scenario& scenario) {
  scenario.map = read_map(fields.required("map"));
  if (const Node fog = fields.optional("fog"); fog.flag().value_or(false))
    fog.fail("this version plays only without fog");
  scenario.victory = fields.optional("victory").choice<engine::Victory>("victory rule").value_or(scenario.victory);

  const Node spawns = fields.required("spawns");
  SpawnReader reader(pack, scenario);
  for (const Node& spawn : spawns.items(limits::spawns)) spawn.fields([&](Fields& entry) { reader.read(entry); });
  if (scenario.spawns.empty() && spawns.json() != "[]") return;
  reader.count_seats(spawns);
  if (scenario.victory == engine::Victory::last_team && scenario.teams.size() == 1) {
    spawns.fail(R"(with one team the match would be won at once; add an enemy, or set "victory": "none")");
  }
}

}  // namespace fray::content
