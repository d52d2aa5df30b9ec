#include "fray/content/spawn_checker.hpp"

#include <fmt/format.h>

#include "fray/content/maps.hpp"
#include "fray/content/turns.hpp"
#include "fray/engine/rules/placement.hpp"
#include "fray/support/text.hpp"

namespace fray::content {
namespace {

namespace rules = engine::limits;
using engine::Cell;
using engine::Spawn;
using engine::Tile;

// A setup may be at fault through a field that it left as it was.
Node field_or_whole(const Node& spawn, std::string_view field) { return spawn.has(field) ? spawn[field] : spawn; }

std::string text_of(Cell cell) { return fmt::format("[{},{}]", cell.x, cell.y); }

void check_table(const Spawn& spawn, const Node& where) {
  constexpr const char* depends = "this depends on which actor it is, so a spawn from a table cannot have it";
  if (spawn.hp) field_or_whole(where, "hp").fail(depends);
  if (!spawn.pool.empty()) field_or_whole(where, "pool").fail(depends);
  for (int floor = spawn.floor; floor <= spawn.last_floor(); ++floor) {
    if (spawn.table->band_for(floor) != nullptr) continue;
    return field_or_whole(where, "table")
        .fail(fmt::format("the table {} has nothing to draw on floor {}; floors count from 0", quote(spawn.table->name),
                          floor));
  }
}

// A seat's actors are known before the start, and the same in every match.
bool check_is_certain(const Spawn& spawn, const Node& where) {
  return where.passes([&] {
    if (spawn.table != nullptr) field_or_whole(where, "table").fail(R"(a spawn with a seat names its "actor")");
    if (spawn.floors > 1) field_or_whole(where, "floors").fail(R"(a spawn with a seat has one "floor")");
    if (spawn.count != 1 || spawn.count_roll)
      field_or_whole(where, "count").fail("a spawn with a seat is one actor; list the others apart");
  });
}

void check_movers(const Spawn& spawn, const engine::Scenario& scenario, const Node& where) {
  if (spawn.kind != nullptr) return check_mover(field_or_whole(where, "actor"), *spawn.kind, scenario);
  if (scenario.turns != engine::Turns::loose) return;
  const std::vector<engine::TableEntry>& entries = spawn.table->entries;
  const auto marcher = std::ranges::find_if(
      entries, [](const engine::TableEntry& entry) { return entry.actor != nullptr && entry.actor->movement; });
  if (marcher != entries.end()) check_mover(field_or_whole(where, "table"), *marcher->actor, scenario);
}

// Of its traits, and of its items in force.
std::vector<const engine::Passives*> passives_at_start(const Spawn& spawn) {
  std::vector<const engine::Passives*> all;
  all.reserve(spawn.kind->traits.size());
  for (const engine::StatusKind* trait : spawn.kind->traits) all.push_back(&trait->passives);
  for (const engine::ZoneContents& own : spawn.kind->zones) {
    if (own.zone == nullptr || !own.zone->in_force) continue;
    const auto given = std::ranges::find(spawn.outfit.zones, own.zone, &engine::ZoneContents::zone);
    for (const engine::Item& item : given != spawn.outfit.zones.end() ? given->items : own.items)
      all.insert(all.end(), item.count, &item.what->passives);
  }
  return all;
}

std::int64_t max_hp_of(const Spawn& spawn) {
  std::int64_t flat = spawn.kind->max_hp;
  std::int64_t percent = 100;
  engine::Number times = 1;
  for (const auto& [stat, base] : spawn.outfit.stats) {
    if (stat->role == engine::StatRole::max_hp) flat = base;
  }
  for (const engine::Passives* passives : passives_at_start(spawn)) {
    for (const engine::StatChange& modifier : passives->stats) {
      if (modifier.stat->role != engine::StatRole::max_hp) continue;
      if (modifier.times) times = times * *modifier.times;
      flat += modifier.flat;
      percent += modifier.percent;
    }
  }
  return (times * flat * std::max<std::int64_t>(percent, 0) / 100).within(1, rules::hp);
}

// Empty if the spawn may cover the cell.
std::string obstacle(const engine::Grid<Tile>& map, Cell cell, const Spawn& spawn, const engine::TileKinds& tiles) {
  if (!map.contains(cell)) {
    return fmt::format("outside the map, which is {} wide and {} high", map.size().width, map.size().height);
  }
  const Tile tile = map[cell];
  if (spawn.sort() == engine::Sort::object ? !is_solid(tile) : is_walkable(tile)) return "";
  if (is_own(tile)) return fmt::format("{}, which blocks walking", quote(tiles.name_of(tile)));
  if (tile == Tile::water) return "water";
  return tile == Tile::door ? "a closed door" : "a wall";
}

std::int64_t room_on(const engine::FloorPlan& plan) {
  if (const auto* drawing = drawing_of(plan)) return count_tiles(*drawing, engine::is_walkable);
  const auto size = size_of(plan);
  return size ? std::int64_t{size->width - 2} * (size->height - 2) : rules::endless;
}

}  // namespace

SpawnChecker::SpawnChecker(const engine::Pack& pack, const engine::Scenario& scenario)
    : pack_(pack), scenario_(scenario) {
  for (const engine::FloorPlan& plan : scenario.floors) room_.push_back(room_on(plan));
}

void SpawnChecker::begin_list(std::optional<std::size_t> wave) {
  wave_ = wave;
  room_left_ = room_;
  taken_.clear();
  pools_.clear();
}

void SpawnChecker::add(const Spawn& spawn, std::size_t index, const Node& where) {
  const bool had_space = entities_ <= rules::entities;
  entities_ += spawn.most_entities();
  if (had_space && entities_ > rules::entities) {
    where.fail(fmt::format("a scenario spawns at most {} entities, its waves included", rules::entities));
  }
  if (spawn.table != nullptr) check_table(spawn, where);
  if (!scenario_.floors.empty()) {
    const bool fits = fits_its_floors(spawn, index, where);
    is_sound_ = is_sound_ && fits && entities_ <= rules::entities;
    nodes_.insert_or_assign({wave_, index}, where);
  }
  if (!spawn.is_actor()) return;
  teams_.insert(spawn.team);
  check_seat(spawn, where);
  check_movers(spawn, scenario_, where);
  if (spawn.kind != nullptr) check_hp(spawn, where);
  check_ref(spawn, where);
}

bool SpawnChecker::fits_its_floors(const Spawn& spawn, std::size_t index, const Node& where) {
  // With too many entities the pack is refused anyway, and the work would have no bound.
  const int last_floor = entities_ <= rules::entities ? spawn.last_floor() : spawn.floor;
  for (int floor = spawn.floor; floor <= last_floor; ++floor) {
    const engine::Plan worst = engine::worst_plan(spawn, floor);
    if (!where.passes([&] { check_cells(worst, index, field_or_whole(where, "at")); })) return false;
    if (!where.passes([&] { check_room(worst, where); })) return false;
  }
  return true;
}

void SpawnChecker::check_cells(const engine::Plan& worst, std::size_t index, const Node& at) {
  const Spawn& spawn = *worst.spawn;
  const Cell* corner = std::get_if<Cell>(&spawn.at);
  if (corner == nullptr) return;
  const engine::FloorPlan& plan = scenario_.floors[worst.floor];
  if (std::holds_alternative<engine::Generator>(plan)) {
    return at.fail(R"(a generated floor has no fixed cells; use "start", "exit" or "random")");
  }
  const auto* map = drawing_of(plan);
  if (map == nullptr) return;
  const engine::Box box{*corner, worst.size};
  box.any_cell([&](Cell cell) {
    std::string fault = obstacle(*map, cell, spawn, pack_.tiles);
    if (fault.empty() && spawn.is_actor() && !wave_) {
      const auto [other, is_new] = taken_.emplace(std::pair(worst.floor, cell), index);
      if (!is_new) fault = fmt::format("already taken by spawn {}", other->second);
    }
    if (fault.empty()) return false;
    const std::string why = fmt::format("it is {} by {} cells, and ", box.size.width, box.size.height);
    const std::string which = spawn.floors > 1 ? fmt::format(" of floor {}", worst.floor) : "";
    at.fail(fmt::format("{}{}{} is {}", cell == *corner ? "" : why, text_of(cell), which, fault));
    return true;
  });
}

void SpawnChecker::check_room(const engine::Plan& worst, const Node& where) {
  std::int64_t& left = room_left_[worst.floor];
  if (!worst.spawn->is_actor() || left < 0) return;
  left -= std::int64_t{worst.count} * worst.size.width * worst.size.height;
  if (left >= 0) return;
  const bool is_rolled = worst.spawn->count_roll || worst.spawn->table != nullptr;
  where.fail(fmt::format("floor {} has {} cells to stand on, too few for its actors{}", worst.floor, room_[worst.floor],
                         is_rolled ? " if the most and the largest come" : ""));
}

// Counting cells does not show that walls part them, or that a large actor fits between them.
void SpawnChecker::check_fit() const {
  const auto has_size = [](const engine::FloorPlan& plan) { return size_of(plan).has_value(); };
  if (!is_sound_ || !pack_.ruleset.places_every_spawn || !std::ranges::all_of(scenario_.floors, has_size)) return;
  const std::optional<engine::Misfit> misfit = engine::find_misfit(pack_, scenario_);
  if (!misfit) return;
  nodes_.at({misfit->wave, misfit->spawn})
      .fail(fmt::format("floor {} has no room for all of this spawn's actors within reach of its place{}",
                        misfit->floor, misfit->wave ? ", beside the rest of its wave and a seated actor" : ""));
}

void SpawnChecker::check_seat(const Spawn& spawn, const Node& where) {
  if (!spawn.seat) return;
  if (wave_) return field_or_whole(where, "seat").fail("a wave has no seats");
  const auto first = seat_teams_.emplace(engine::number_of(*spawn.seat), spawn.team).first;
  if (check_is_certain(spawn, where) && leads_its_seat(spawn)) check_classes(spawn, where);
  if (first->second != spawn.team) where.fail("the actors of one seat must be on one team");
}

// A class replaces the first of a seat's spawns. The list may still be growing, and is read only once.
bool SpawnChecker::leads_its_seat(const Spawn& spawn) {
  const std::vector<Spawn>& spawns = scenario_.spawns;
  for (; spawns_read_ < spawns.size(); ++spawns_read_) {
    if (const auto seat = spawns[spawns_read_].seat) first_spawns_.emplace(*seat, spawns_read_);
  }
  const auto first = first_spawns_.find(*spawn.seat);
  return first != first_spawns_.end() && &spawns[first->second] == &spawn;
}

// Only the spawn's own size was checked against the map and the other spawns.
void SpawnChecker::check_classes(const Spawn& spawn, const Node& where) const {
  const engine::Size own = spawn.kind->size;
  for (const engine::ActorKind* kind : scenario_.classes) {
    if (kind->size == own) continue;
    where.fail(fmt::format("the class {} is {} by {} cells, so it cannot replace {}, which is {} by {}",
                           quote(kind->name), kind->size.width, kind->size.height, quote(spawn.kind->name), own.width,
                           own.height));
  }
}

void SpawnChecker::check_hp(const Spawn& spawn, const Node& where) {
  const std::int64_t most = max_hp_of(spawn);
  if (spawn.hp.value_or(0) > most) {
    field_or_whole(where, "hp").fail(fmt::format("it starts with {} HP, but its maximum is {}", *spawn.hp, most));
  }
  if (spawn.pool.empty()) return;
  Pool& pool = pools_.emplace(spawn.pool, Pool{.team = spawn.team, .seat = spawn.seat}).first->second;
  const bool had_space = pool.hp <= rules::hp;
  if (had_space) pool.hp += most * spawn.most_entities();
  if (pool.team != spawn.team || pool.seat != spawn.seat) {
    where.fail(fmt::format("the actors of the pool {} must have one team and one seat", quote(spawn.pool)));
  } else if (had_space && pool.hp > rules::hp) {
    where.fail(fmt::format("the pool {} has more than {} HP", quote(spawn.pool), rules::hp));
  }
}

void SpawnChecker::check_ref(const Spawn& spawn, const Node& where) {
  const std::string& ref = spawn.outfit.ref;
  if (ref.empty()) return;
  if (spawn.most_entities() != 1)
    field_or_whole(where, "ref").fail(R"(a ref names one actor, so its "count" must be 1)");
  if (!refs_.insert(ref).second)
    field_or_whole(where, "ref").fail(fmt::format("another spawn has the ref {}", quote(ref)));
}

int SpawnChecker::finish(const Node& where) const {
  const int seats = static_cast<int>(seat_teams_.size());
  if (seats == 0) where.fail(R"(no spawn has a "seat", so nobody could play)");
  for (int seat = 0; seat < seats; ++seat) {
    if (seat_teams_.contains(seat)) continue;
    where.fail(fmt::format("seats count from 0 without gaps, but no spawn has seat {}", seat));
    break;
  }
  if (scenario_.victory == engine::Victory::last_team && teams_.size() == 1) {
    where.fail(R"(with one team the match would be won at once; add an enemy, or set "victory": "none")");
  }
  const auto is_a_rival = [&](const auto& seat) { return seat.second != seat_teams_.begin()->second; };
  if (scenario_.turns == engine::Turns::loose && scenario_.fog && std::ranges::any_of(seat_teams_, is_a_rival)) {
    where.fail(R"(under fog, "loose" turns need every seat on one team: having to wait would give a rival away)");
  }
  check_fit();
  return seats;
}

}  // namespace fray::content
