#include "fray/content/spawns.hpp"

#include <fmt/format.h>

#include "fray/content/formulas/formulas.hpp"
#include "fray/content/tables.hpp"
#include "fray/content/values.hpp"
#include "fray/content/variables.hpp"
#include "fray/content/zones.hpp"
#include "fray/support/text.hpp"
#include "fray/unicode/unicode.hpp"

namespace fray::content {
namespace {

namespace rules = engine::limits;
using engine::Sort;
using engine::Spawn;

constexpr auto actor_fields = engine::name_list("seat", "hp", "energy", "vital", "pool", "stats", "resources", "skills",
                                                "items", "experience", "variables", "ref", "zones", "reserve");
constexpr auto object_fields = engine::name_list("velocity", "scatter");

std::optional<Sort> read_sort(Fields& fields, const engine::Pack& pack, Spawn& spawn) {
  std::vector<std::optional<Sort>> named;
  for (const Sort sort : {Sort::actor, Sort::object, Sort::item}) {
    if (fields.optional(engine::name_of(sort))) named.emplace_back(sort);
  }
  const engine::Table* table = read_drawn_table(fields.optional("table"), pack, {});
  if (fields.optional("table")) named.push_back(table != nullptr ? table->sort : std::nullopt);
  if (named.empty() && spawn.sort()) return spawn.sort();
  if (named.size() != 1) {
    fields.object().fail(R"(a spawn has one of "actor", "object" and "item", or a "table")");
    return {};
  }
  if (spawn.sort() != named.front()) spawn = {.floor = spawn.floor, .floors = spawn.floors, .at = spawn.at};
  spawn.kind = fields.optional("actor").reference("actor", pack.actors);
  spawn.object = fields.optional("object").reference("object", pack.objects);
  spawn.item = fields.optional("item").reference("item", pack.items);
  spawn.table = table;
  return named.front();
}

void refuse(Fields& fields, std::span<const std::string_view> names, std::optional<Sort> sort, const char* reason) {
  for (const std::string_view name : names) {
    if (const Node node = fields.optional(name); node && sort) node.fail(reason);
  }
}

std::optional<engine::Team> read_team(const Node& node, const engine::Pack& pack, std::vector<std::string>& teams) {
  const auto name = read_name(node, pack.ruleset);
  if (!name) return {};
  const auto index = std::ranges::find(teams, *name) - teams.begin();
  if (index == rules::teams) {
    node.fail(fmt::format("a scenario has at most {} teams", rules::teams));
    return {};
  }
  if (index == std::ssize(teams)) {
    const auto twin = std::ranges::find(teams, unicode::folded_case(*name), unicode::folded_case);
    if (pack.ruleset.reads_text_as_typed && twin != teams.end())
      node.fail(fmt::format("the teams {} and {} differ only in case; spell them alike", quote(*twin), quote(*name)));
    teams.push_back(*name);
  }
  return static_cast<engine::Team>(index);
}

void read_spawn_floors(Fields& fields, int last_floor, Spawn& spawn) {
  const Node single = fields.optional("floor");
  const Node range = fields.optional("floors");
  if (single && range) return range.fail(R"(a spawn has "floor" or "floors", not both)");
  if (const auto floor = single.number(0, last_floor)) {
    spawn.floor = *floor;
    spawn.floors = 1;
  }
  const std::vector<Node> ends = read_pair(range, "the first floor and the last, such as [0, 2]");
  if (ends.empty()) return;
  spawn.floor = ends[0].number(0, last_floor).value_or(0);
  spawn.floors = ends[1].number(spawn.floor, last_floor).value_or(spawn.floor) - spawn.floor + 1;
}

// Empty if it is not just dice and a whole number.
std::optional<engine::Dice> read_plain_dice(const Node& node, const engine::Pack& pack) {
  const std::optional<engine::Formula> amount = read_formula(node, pack, amount_in({}));
  if (!amount) return {};
  const std::span<const engine::Term> terms = amount->terms();
  const bool is_roll = !terms.empty() && terms[0].operation == engine::Operation::dice;
  if (is_roll && terms.size() == 1) return terms[0].dice;
  if (is_roll && terms.size() == 3 && terms[1].operation == engine::Operation::number &&
      terms[2].operation == engine::Operation::add)
    return engine::Dice{terms[0].dice.count, terms[0].dice.sides, terms[1].number.within(-rules::hp, rules::hp)};
  node.fail_expecting(R"(a number, or a roll such as "2d4+1")");
  return {};
}

void read_count(const Node& node, const engine::Pack& pack, Spawn& spawn) {
  if (!node) return;
  spawn.count_roll.reset();
  if (!node.is_text() || node.raw_text()->find_first_of("dD") == std::string::npos) {
    spawn.count = node.number(1, rules::entities).value_or(spawn.count);
    return;
  }
  const std::optional<engine::Dice> dice = read_plain_dice(node, pack);
  if (!dice) return;
  const std::int64_t most = (std::int64_t{dice->count} * dice->sides) + dice->bonus;
  if (most < 1 || most > rules::entities) {
    return node.fail(fmt::format("this roll gives at most {}, and that must be from 1 to {}", most, rules::entities));
  }
  spawn.count = static_cast<int>(most);
  if (dice->is_random()) spawn.count_roll = dice;
}

void read_place(Fields& fields, const engine::Scenario& scenario, bool is_new, Spawn& spawn) {
  if (scenario.floors.empty()) {
    constexpr const char* reason = R"(this needs a "map", and the scenario has none)";
    if (spawn.table != nullptr && !spawn.is_actor()) fields.optional("table").fail(reason);
    return refuse(fields, engine::name_list("at", "floor", "floors", "object", "item"), Sort::actor, reason);
  }
  read_spawn_floors(fields, static_cast<int>(scenario.floors.size()) - 1, spawn);
  // One in reserve has no place yet.
  const bool is_in_reserve = fields.object()["reserve"].is_true();
  if (is_new && is_in_reserve) spawn.at = engine::Landmark::start;
  const Node at = is_new && !is_in_reserve ? fields.required("at") : fields.optional("at");
  if (at.is_text()) {
    spawn.at = at.choice<engine::Landmark>("place").value_or(engine::Landmark::random);
  } else if (const auto cell = read_cell(at)) {
    spawn.at = *cell;
  }
}

void read_outfit(Fields& fields, const engine::Pack& pack, engine::Outfit& outfit) {
  read_stats(fields.optional("stats"), pack, outfit.stats);
  read_tally(fields.optional("resources"), "resource", pack.resources, rules::hp, outfit.resources);
  if (const Node skills = fields.optional("skills")) {
    outfit.skills = read_references(skills, "skill", pack.skills, rules::skill_slots);
  }
  if (const Node items = fields.optional("items")) outfit.items = read_items(items, pack);
  outfit.experience = fields.optional("experience").number(0, rules::hp).value_or(outfit.experience);
  read_zone_contents(fields.optional("zones"), pack, outfit.zones);
  read_variables(fields.optional("variables"), pack, Undeclared::whole_numbers, outfit.variables);
  outfit.ref = fields.optional("ref").text(limits::ref_bytes).value_or(outfit.ref);
}

void check_zones(const Node& node, const engine::Scenario& scenario, const Spawn& spawn) {
  for (const engine::ZoneContents& given : spawn.outfit.zones) {
    const auto has_it = [&](const engine::ActorKind* kind) {
      return std::ranges::count(kind->zones, given.zone, &engine::ZoneContents::zone) > 0;
    };
    if (given.zone == nullptr || spawn.kind == nullptr || has_it(spawn.kind) ||
        (spawn.seat && std::ranges::any_of(scenario.classes, has_it)))
      continue;
    node.fail(fmt::format(R"({} has no zone {}; list it in that actor's "zones")", quote(spawn.kind->name),
                          quote(given.zone->name)));
  }
}

void read_actor_fields(Fields& fields, const engine::Pack& pack, Spawn& spawn) {
  if (const auto seat = fields.optional("seat").number(0, rules::seats - 1))
    spawn.seat = static_cast<engine::Seat>(*seat);
  if (const auto hp = fields.optional("hp").number(1, rules::hp)) spawn.hp = hp;
  spawn.energy = fields.optional("energy").number(0, rules::energy).value_or(spawn.energy);
  spawn.vital = fields.optional("vital").flag().value_or(spawn.vital);
  spawn.pool = read_name(fields.optional("pool"), pack.ruleset).value_or(spawn.pool);
  const Node reserve = fields.optional("reserve");
  spawn.reserve = reserve.flag().value_or(spawn.reserve);
  if (spawn.reserve && !spawn.pool.empty()) fields.object().fail("an actor in reserve cannot share a pool");
  read_outfit(fields, pack, spawn.outfit);
}

void read_object_fields(Fields& fields, Spawn& spawn) {
  const std::vector<Node> parts = read_pair(fields.optional("velocity"), "a velocity such as [0.5, -1]");
  const auto part = [](const Node& node) {
    return node.thousandths(-rules::object_speed, rules::object_speed).value_or(0);
  };
  if (!parts.empty()) spawn.velocity = {part(parts[0]), part(parts[1])};
  spawn.scatter = fields.optional("scatter").thousandths(0, rules::object_speed).value_or(spawn.scatter);
  if (engine::steps({spawn.velocity.x, spawn.velocity.y}) + spawn.scatter > rules::object_speed) {
    fields.object().fail(fmt::format("velocity and scatter together may reach {} cells a tick",
                                     rules::object_speed / engine::cell_units));
  }
}

}  // namespace

void read_spawn(Fields& fields, const engine::Pack& pack, engine::Scenario& scenario, Spawn& spawn) {
  const bool is_new = !spawn.sort();
  const std::optional<Sort> sort = read_sort(fields, pack, spawn);
  read_place(fields, scenario, is_new, spawn);
  read_count(fields.optional("count"), pack, spawn);

  const bool needs_team = sort == Sort::actor && spawn.team == engine::no_team;
  const Node team = needs_team ? fields.required("team") : fields.optional("team");
  if (team && sort == Sort::item) team.fail("an item has no team");
  spawn.team = read_team(team, pack, scenario.teams).value_or(spawn.team);

  if (sort == Sort::actor) {
    read_actor_fields(fields, pack, spawn);
    check_zones(fields.optional("zones"), scenario, spawn);
  } else {
    refuse(fields, actor_fields, sort, "only the spawn of an actor has this");
  }
  if (sort == Sort::object) {
    read_object_fields(fields, spawn);
  } else {
    refuse(fields, object_fields, sort, "only the spawn of an object has this");
  }
}

}  // namespace fray::content
