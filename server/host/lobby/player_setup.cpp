#include "fray/host/lobby/player_setup.hpp"

#include <set>

#include <fmt/format.h>

#include "fray/engine/model/pace.hpp"
#include "fray/host/base/limits.hpp"
#include "fray/protocol/error.hpp"

namespace fray::host {
namespace {

using protocol::Error;
namespace code = protocol::code;

const engine::Scenario& own_scenario(const replay::Origin& origin) {
  return origin.pack->rules->scenarios.at(origin.scenario);
}

struct Counts {
  std::int64_t entities = 0;
  std::int64_t actors = 0;
  std::int64_t seated = 0;
  std::int64_t separate_items = 0;
  // Variables that are text or lists, by their entries.
  std::int64_t entries = 0;
};

std::int64_t entries_in(const engine::Variables& variables) {
  std::int64_t entries = 0;
  for (const auto& [name, value] : variables) {
    if (const auto* list = std::get_if<std::vector<engine::Scalar>>(&value)) entries += std::ssize(*list);
    entries += std::holds_alternative<int>(value) ? 0 : 1;
  }
  return entries;
}

void count_holdings(const engine::Spawn& spawn, Counts& counts) {
  const std::int64_t copies = spawn.most_entities();
  counts.entries += copies * entries_in(spawn.outfit.variables);
  for (const auto& [item, count] : spawn.outfit.items.value_or(engine::Tally<engine::Ability>()))
    counts.separate_items += item->variables.empty() ? 0 : copies * count;
  for (const engine::ZoneContents& contents : spawn.outfit.zones) {
    for (const engine::Item& item : contents.items) {
      counts.separate_items += copies * item.count;
      counts.entries += copies * item.count * (std::ssize(item.variables) + entries_in(item.variables));
    }
  }
}

// With every count at its highest roll.
Counts count_spawns(const engine::Scenario& scenario) {
  Counts counts;
  for (const engine::Spawn& spawn : scenario.spawns) {
    counts.entities += spawn.most_entities();
    if (spawn.is_actor()) counts.actors += spawn.most_entities();
    if (spawn.seat) counts.seated += spawn.count;
    count_holdings(spawn, counts);
  }
  return counts;
}

void check_added(std::string_view what, std::int64_t added, int most) {
  if (added <= most) return;
  throw Error(code::bad_request,
              fmt::format("a player's setup may add {} {}, and this one adds {}", most, what, added));
}

void check_skills(const engine::Scenario& own, const engine::Scenario& played) {
  for (std::size_t index = 0; index < played.spawns.size(); ++index) {
    const engine::Spawn& spawn = played.spawns[index];
    if (!spawn.outfit.skills || (index < own.spawns.size() && spawn.outfit.skills == own.spawns[index].outfit.skills))
      continue;
    if (spawn.outfit.skills->empty()) continue;
    // An AI weighs each skill against each target, in every turn.
    if (!spawn.seat) {
      throw Error(
          code::bad_request,
          fmt::format("a player's setup may give skills only to seated actors, and spawn {} has no seat", index));
    }
    const std::size_t most = std::max(limits::player_setup::skills, spawn.kind->skills.size());
    if (spawn.outfit.skills->size() <= most) continue;
    throw Error(code::bad_request, fmt::format("a player's setup may give this actor {} skills, and spawn {} gets {}",
                                               most, index, spawn.outfit.skills->size()));
  }
}

std::optional<int> given_speed(const engine::Spawn& spawn) {
  const auto role = [](const auto& stat) { return stat.what->role; };
  const auto given = std::ranges::find(spawn.outfit.stats, engine::StatRole::speed, role);
  return given == spawn.outfit.stats.end() ? std::nullopt : std::optional(given->count);
}

int speed_of(const engine::Spawn& spawn) { return given_speed(spawn).value_or(spawn.kind->speed); }

// Any actor of a table may be drawn.
int top_speed(const engine::Scenario& scenario) {
  int fastest = 0;
  std::set<const engine::Table*> tables;
  for (const engine::Spawn& spawn : scenario.spawns) {
    if (!spawn.is_actor()) continue;
    if (spawn.table == nullptr) {
      fastest = std::max(fastest, speed_of(spawn));
    } else if (const std::optional<int> given = given_speed(spawn)) {
      fastest = std::max(fastest, *given);
    } else if (tables.insert(spawn.table).second) {
      for (const engine::TableEntry& entry : spawn.table->entries) fastest = std::max(fastest, entry.actor->speed);
    }
  }
  return fastest;
}

// How many turns the fastest actor can take while a seated one waits. One step plays them all.
std::int64_t longest_wait(const engine::Scenario& scenario) {
  const std::int64_t fastest = top_speed(scenario);
  std::int64_t turns = 0;
  for (const engine::Spawn& spawn : scenario.spawns) {
    if (!spawn.seat) continue;
    const std::int64_t energy = std::max(spawn.energy, engine::standard_cost);
    turns = std::max(
        turns, fastest * energy / std::max(std::int64_t{speed_of(spawn)} * engine::standard_cost, std::int64_t{1}));
  }
  return turns;
}

void check_pace(const engine::Scenario& own, const engine::Scenario& played) {
  const std::int64_t most = std::max(limits::player_setup::turns_in_a_wait, longest_wait(own));
  if (longest_wait(played) <= most) return;
  throw Error(code::bad_request, fmt::format("in a player's setup no actor may take more than {} turns while a seated "
                                             "one waits; bring the speeds closer, or lower the energy",
                                             most));
}

}  // namespace

void require_player_setup(const engine::Scenario& own) {
  if (!own.player_setup) throw Error(code::unauthorized, "only the game's backend may give this scenario a setup");
}

void check_setup_of_a_player(const replay::Origin& origin, const engine::Scenario& played) {
  if (has_given_refs(origin, played)) throw Error(code::unauthorized, R"(only the game's backend may give a "ref")");
  const Counts before = count_spawns(own_scenario(origin));
  const Counts after = count_spawns(played);
  check_added("entities", after.entities - before.entities, limits::player_setup::entities);
  check_added("actors", after.actors - before.actors, limits::player_setup::actors);
  check_added("seated actors", after.seated - before.seated, limits::player_setup::seated_actors);
  check_added("separate items", after.separate_items - before.separate_items, limits::player_setup::separate_items);
  check_added("entries of variables", after.entries - before.entries, limits::player_setup::entries);
  check_skills(own_scenario(origin), played);
  check_pace(own_scenario(origin), played);
}

bool has_given_refs(const replay::Origin& origin, const engine::Scenario& played) {
  const engine::Scenario& own = own_scenario(origin);
  for (std::size_t index = 0; index < played.spawns.size(); ++index) {
    if (played.spawns[index].outfit.ref != (index < own.spawns.size() ? own.spawns[index].outfit.ref : "")) return true;
  }
  return false;
}

}  // namespace fray::host
