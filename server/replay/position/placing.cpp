#include <charconv>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "fray/content/limits.hpp"
#include "fray/engine/codec/saving.hpp"
#include "fray/engine/rules/actors/death.hpp"
#include "fray/engine/rules/auras.hpp"
#include "fray/engine/rules/life_cycle.hpp"
#include "fray/engine/space/floors.hpp"
#include "fray/engine/space/fog.hpp"
#include "fray/engine/turns/open_turns.hpp"
#include "fray/engine/turns/turn_mode.hpp"
#include "fray/replay/entity_names.hpp"
#include "fray/replay/limits.hpp"
#include "fray/replay/named_actions.hpp"
#include "fray/replay/position/placer.hpp"
#include "fray/replay/position/position.hpp"
#include "fray/support/text.hpp"

namespace fray::replay {
namespace {

namespace rules = engine::limits;
using content::Node;
using engine::Cell;
using engine::Entity;
using engine::EntityId;
using engine::Seat;
using engine::Tile;

// For a key such as `"0"`.
std::optional<int> index_in(const std::string& key, const Node& place, std::string_view what, std::size_t count) {
  unsigned index = 0;
  const auto [end, error] = std::from_chars(key.data(), key.data() + key.size(), index);
  if (error == std::errc() && end == key.data() + key.size() && index < count) return static_cast<int>(index);
  place.fail(fmt::format("there is no {0} {1}; the scenario has {2}, numbered from 0", what, quote(key), count));
  return {};
}

engine::Grid<Tile> read_rows(const Node& node, const engine::TileKinds& kinds) {
  const std::vector<Node> rows = node.items(content::limits::map_side);
  const std::size_t width = rows.empty() || !rows[0].is_text() ? 0 : rows[0].raw_text()->size();
  if (width == 0 || width > content::limits::map_side) {
    node.fail(fmt::format(R"(expected rows of 1 to {} glyphs, such as ["#####", "#...#", "#####"])",
                          content::limits::map_side));
    return {};
  }
  engine::Grid<Tile> tiles({static_cast<int>(width), static_cast<int>(rows.size())}, Tile::none);
  for (int y = 0; y < std::ssize(rows); ++y) {
    const std::string row = rows[y].raw_text().value_or(std::string(width, ' '));
    const auto unknown = std::ranges::find_if(row, [&](char glyph) { return !kinds.with_glyph(glyph); });
    if (unknown != row.end()) {
      rows[y].fail(fmt::format("no terrain has the glyph in column {}", unknown - row.begin()));
    } else if (row.size() != width) {
      rows[y].fail(fmt::format("this row has {} cells, and the first has {}", row.size(), width));
    } else {
      for (int x = 0; x < std::ssize(row); ++x) tiles[{x, y}] = kinds.with_glyph(row[x]).value();
    }
  }
  return tiles;
}

// Whether the rows are that floor, as play may have changed it.
bool are_rows_of(const engine::Grid<Tile>& rows, const engine::Floor& floor, const engine::Terrain& terrain) {
  return rows.size() == floor.box.size && !floor.box.any_cell([&](Cell at) {
    const Tile tile = rows[at - floor.box.at];
    const bool is_fixed =
        at == floor.start || at == floor.exit || tile == Tile::door || tile == Tile::none || terrain[at] == Tile::none;
    return is_fixed && tile != terrain[at];
  });
}

void change_cell(engine::World& world, Cell at, Tile tile) {
  if (world.terrain[at] == tile) return;
  if (world.terrain[at] == Tile::door && tile == Tile::open_door) {
    world.opened_doors.push_back(at);
  } else {
    world.changed_cells.push_back({at, std::string(1, world.pack().tiles.glyph_of(tile))});
  }
  world.terrain.tiles.set(at, tile);
}

// A floor is replaced only if it must be, since rows cannot show where a generator has put the start for waves.
std::optional<engine::World> world_with(const Node& floors, engine::Setup setup) {
  std::map<int, engine::Grid<Tile>> drawn;
  const bool is_sound = floors.passes([&] {
    for (const auto& [key, rows] : floors.entries(limits::script_count)) {
      if (const auto floor = index_in(key, rows, "floor", setup.scenario->floors.size()))
        drawn[*floor] = read_rows(rows, setup.pack->tiles);
    }
  });
  if (!is_sound) return {};
  engine::World world = empty_world(setup);
  std::shared_ptr<engine::Scenario> redrawn;
  for (const auto& [floor, rows] : drawn) {
    if (are_rows_of(rows, world.terrain.floors.at(floor), world.terrain)) continue;
    if (!redrawn) setup.scenario = redrawn = std::make_shared<engine::Scenario>(*setup.scenario);
    redrawn->floors[floor] = std::make_shared<const engine::Grid<Tile>>(rows);
  }
  if (redrawn) world = empty_world(std::move(setup));
  for (const auto& floor : drawn) {
    const engine::Box box = world.terrain.floors.at(floor.first).box;
    box.each_cell([&](Cell at) { change_cell(world, at, floor.second[at - box.at]); });
  }
  return world;
}

}  // namespace

// Each stage needs the one before it to be sound.
void Placer::place(const Node& position) {
  if (!position.passes([&] { position.fields([&](Fields& fields) { read_state(fields); }); })) return;
  const bool is_sound = position.passes([&] {
    share_pools();
    open_turns();
    check_room();
    check_arrivals();
    if (std::ranges::none_of(world_.seats, [](const auto& seat) { return seat.in_play() && !seat.actors.empty(); }))
      position.fail(
          R"(a position needs an actor with a "seat", such as "actors": {"hero": {"seat": 0, "at": [1, 1]}})");
  });
  if (is_sound) wake(position);
}

void Placer::read_state(Fields& fields) {
  for (const char* name : {"floors", "teams", "seats"}) fields.optional(name);
  world_.phase = engine::Phase::running;
  each_cell_in(fields.optional("cells"), [&](Cell at, Tile tile) { change_cell(world_, at, tile); });
  std::ranges::stable_sort(world_.changed_cells, {}, &engine::ChangedCell::at);
  read_variables(fields, world_.variables);
  world_.draws = count_in(fields.optional("rolls")).value_or(0);
  const bool are_all_known = fields.object().passes([&] { add_entities(fields); });
  world_.last_id = std::max(world_.last_id, EntityId{count_in(fields.optional("last_id")).value_or(0)});
  read_time(fields);
  if (!are_all_known) return;

  for (const Entity& entity : world_.entities) {
    if (entity.seat && !nodes_.at(entity.id)["arriving"].is_true()) world_[*entity.seat].actors.push_back(entity.id);
  }
  for (engine::SeatState& seat : world_.seats) seat.controller = usual_controller(seat);
  for (engine::SeatClock& clock : world_.clocks) clock.now = world_.tick;
  each_seat_in(fields.object()["seats"], &Placer::read_seat);
  for (Entity& entity : world_.entities)
    nodes_.at(entity.id).fields([&](Fields& parts) { read_entity(parts, entity); });
}

void Placer::read_time(Fields& fields) {
  const auto member = std::ranges::find_if(world_.entities, [&](const Entity& entity) {
    const Node turn = nodes_.at(entity.id)["turn"];
    return turn.is_text() && turn.raw_text() != engine::name_of(Part::due);
  });
  const bool has_turn = member != world_.entities.end();
  const Node round = fields.optional("round");
  const Node tick = fields.optional("tick");
  if (round && tick) round.fail(R"(give a "round" or a "tick", not both)");
  const engine::Tick rounds_before = round.number(1, rules::duration).value_or(1) - 1;
  const engine::Tick by_round =
      (rounds_before * world_.scenario().round_ticks) + (has_turn ? std::max(member->pace.first, 1) : 0);
  world_.tick = tick ? count_in(tick).value_or(0) : by_round;
  if (world_.has_loose_turns()) world_.furthest_tick = world_.tick;
  if (world_.in_real_time()) world_.clock = world_.tick;

  if ((flag_in(fields.optional("phase_begun")) || has_turn) && world_.has_fixed_turns()) {
    world_.opened_at = world_.tick;
    if (has_turn && !world_.seals_choices()) world_.opened_for = member->team;
  }
  world_.rounds_begun = count_in(fields.optional("rounds_begun")).value_or(usual_rounds_begun(world_));
  world_.is_round_over = flag_in(fields.optional("round_over"));
  world_.waves_called =
      fields.optional("waves").number(0, static_cast<int>(world_.scenario().waves.size())).value_or(0);
  world_.seat_turns = count_in(fields.optional("turns_taken")).value_or(0);
  world_.awaits_continue = flag_in(fields.optional("awaits_continue"));
}

void Placer::read_seat(const Node& node, Seat seat) {
  node.fields([&](Fields& fields) {
    engine::SeatState& state = world_[seat];
    state.controller = fields.optional("control").choice<engine::Controller>("control").value_or(state.controller);
    if (const auto* kind = fields.optional("class").reference("actor", world_.pack().actors))
      state.actor_class = kind->name;
    for (const char* name : {"queue", "held"}) fields.optional(name);
    if (world_.has_loose_turns()) read_clock(fields, seat);
  });
}

void Placer::read_clock(Fields& fields, Seat seat) {
  engine::SeatClock& clock = world_.clock_of(seat);
  clock.now = count_in(fields.optional("tick")).value_or(world_.tick);
  clock.shown = count_in(fields.optional("shown")).value_or(0);
  clock.group = static_cast<Seat>(fields.optional("group").number(0, number_of(seat)).value_or(number_of(seat)));
  for (const Node& node : fields.optional("contacts").items(limits::script_count)) {
    spell_out(node, "with", [&](const Node& name, Fields& parts) {
      clock.contacts.push_back({actor_in(name), count_in(parts.optional("turns")).value_or(rules::contact_turns),
                                flag_in(parts.optional("by_effect"))});
    });
  }
  std::ranges::sort(clock.contacts, {}, &engine::Contact::with);
}

void Placer::read_orders(const Node& node, Seat seat) {
  for (const Node& order : node["queue"].items(rules::queued_commands)) {
    if (const auto action = read_named_action(order, seat, world_, names_)) world_[seat].queue.push_back(*action);
  }
  const Node held = node["held"];
  if (held) world_[seat].held = read_named_action(held, seat, world_, names_);
  if (world_[seat].held && world_[seat].held->kind != engine::ActionKind::hold)
    held.fail_expecting(R"(an action of the kind "hold")");
}

void Placer::read_team(const Node& node, engine::Knowledge& knowledge) {
  node.fields([&](Fields& fields) {
    for (const Node& name : fields.optional("met").items(limits::script_count)) {
      const EntityId id = id_in(name);
      const auto place = std::ranges::lower_bound(knowledge.aliases, id, {}, &engine::Alias::id);
      if (place != knowledge.aliases.end() && place->id == id) continue;
      knowledge.last_alias = next_id(knowledge.last_alias);
      knowledge.aliases.insert(place, {id, knowledge.last_alias});
    }
    const engine::Size map = knowledge.memory.size();
    for (const Node& box : fields.optional("explored").items(limits::script_count)) {
      if (!box.is_list() || box.value()->size() != 4) return box.fail_expecting("[x, y, width, height]");
      const std::vector<Node> parts = box.items(4);
      const Cell at{parts[0].number(0, map.width - 1).value_or(0), parts[1].number(0, map.height - 1).value_or(0)};
      const engine::Size size{parts[2].number(1, map.width - at.x).value_or(1),
                              parts[3].number(1, map.height - at.y).value_or(1)};
      engine::Box{at, size}.each_cell([&](Cell cell) { knowledge.memory[cell] = world_.terrain[cell]; });
    }
    each_cell_in(fields.optional("remembers"), [&](Cell at, Tile tile) { knowledge.memory[at] = tile; });
  });
}

void Placer::share_pools() {
  std::map<EntityId, std::vector<Entity*>> pools;
  for (Entity& entity : world_.entities) {
    if (entity.is_actor() && entity.actor().pool != EntityId::none) pools[entity.actor().pool].push_back(&entity);
  }
  for (const auto& [id, members] : pools) {
    const Entity* named = world_.find(id);
    if (named != nullptr && std::ranges::count(members, named) == 0)
      nodes_.at(id).fail(R"(others share this one's HP, so it needs a "pool" that names itself)");
    engine::Hp hp = rules::hp;
    engine::Hp most = 0;
    bool is_invincible = false;
    for (const Entity* member : members) {
      hp = std::min(hp, member->actor().ledger.hp());
      most = std::min(most + member->actor().own_max_hp, rules::hp);
      is_invincible = is_invincible || member->actor().ledger.invincible();
      if (member->team != members.front()->team || member->seat != members.front()->seat)
        nodes_.at(member->id)["pool"].fail("those who share a pool have one team and one seat");
    }
    for (Entity* member : members) {
      if (named == nullptr) member->actor().pool = members.front()->id;
      member->actor().ledger = engine::Ledger({std::min(hp, most), most}, world_.pack().death);
      member->actor().ledger.set_invincible(is_invincible);
      if (hp == 0) member->pace.due = engine::never;
    }
  }
}

void Placer::open_turns() {
  for (const auto& [id, part] : members_) {
    const Entity& entity = world_.get(id);
    engine::Acting& turn = world_.has_loose_turns() ? world_.clock_of(*entity.seat).turn : world_.acting;
    if (turn.members.empty() && !world_.seals_choices()) turn.seat = entity.seat;
    if (turn.seat &&
        (world_.has_fixed_turns() ? world_.team_of(*turn.seat) != entity.team : turn.seat != entity.seat)) {
      nodes_.at(id)["turn"].fail(fmt::format(R"(the turn of {} is open already; "due" lets this one act next)",
                                             printable(label_of(world_.get(turn.members.front())))));
    }
    turn.members.push_back(id);
    if (part == Part::open) turn.waiting.push_back(id);
  }
  for (engine::SeatClock& clock : world_.clocks) {
    if (clock.turn.seat)
      clock.turn_tick = clock.turn.waiting.empty() ? clock.now : world_.get(clock.turn.waiting.front()).pace.due;
    clock.shown = std::max({clock.shown, clock.now, clock.turn_tick});
  }
}

void Placer::check_arrivals() const {
  if (arriving_.empty() || world_.has_loose_turns()) return;
  if (world_.entities.at(world_.entities.size() - arriving_.size()).id != arriving_.front())
    nodes_.at(arriving_.front())["arriving"].fail("those who are arriving have the highest ids");
}

void Placer::check_room() const {
  std::map<Cell, const Entity*> standing;
  for (const Entity& entity : world_.entities) {
    if (!entity.alive() || !world_.has_map()) continue;
    entity.box().any_cell([&](Cell cell) {
      const Tile tile = world_.terrain[cell];
      const auto [other, is_free] = standing.emplace(cell, &entity);
      if (is_free && is_walkable(tile)) return false;
      const std::string_view ground = tile == Tile::none ? "off the map" : world_.pack().tiles.name_of(tile);
      nodes_.at(entity.id)["at"].fail(
          is_free ? fmt::format("nobody can stand on [{},{}], which is {}", cell.x, cell.y, ground)
                  : fmt::format("{} stands on [{},{}] already", printable(label_of(*other->second)), cell.x, cell.y));
      return true;
    });
  }
}

// Works out all that follows from the rest: sight, auras, groups, and whom the battle waits for.
void Placer::wake(const Node& position) {
  std::vector<std::string_view> teams;
  teams.reserve(world_.knowledge.size());
  for (const engine::Knowledge& knowledge : world_.knowledge)
    teams.emplace_back(world_.scenario().teams.at(number_of(knowledge.team)));
  for (const auto& [name, node] : position["teams"].entries(rules::teams)) {
    const auto team = std::ranges::find(teams, name);
    if (team != teams.end()) read_team(node, world_.knowledge.at(team - teams.begin()));
    // Without fog every team knows everything.
    if (team == teams.end() && world_.has_fog()) node.fail_unknown("team with seats", name, teams);
  }
  for (const EntityId id : arriving_) world_.arriving.push_back(world_.get(id));
  std::erase_if(world_.entities,
                [&](const Entity& entity) { return std::ranges::binary_search(arriving_, entity.id); });
  rebuild_indexes(world_);
  for (const engine::Knowledge& knowledge : world_.knowledge) look_around(world_, knowledge.team);
  for (Entity& entity : world_.entities) introduce(world_, entity);
  if (world_.pack().uses.aura_radius) {
    world_.each_actor(engine::everyone, [&](const Entity& actor) { update_auras_on(world_, actor.id); });
    settle_ledgers(world_);
  }
  mode_of(world_).take_stock(world_);
  each_seat_in(position["seats"], &Placer::read_orders);
  list_open_turns(world_);
  world_.cut_off = world_.open_turns.empty() && !world_.in_real_time() && !world_.awaits_continue;
}

void Placer::each_seat_in(const Node& seats, void (Placer::*read)(const Node&, Seat)) {
  for (const auto& [key, node] : seats.entries(rules::seats)) {
    if (const auto seat = index_in(key, node, "seat", world_.seats.size()))
      (this->*read)(node, static_cast<Seat>(*seat));
  }
}

void Placer::each_cell_in(const Node& by_terrain, const std::function<void(Cell, Tile)>& visit) const {
  std::vector<Tile> tiles;
  tiles.reserve(number_of(Tile::none) + world_.pack().tiles.own().size());
  for (int tile = 0; tile < number_of(Tile::none); ++tile) tiles.push_back(static_cast<Tile>(tile));
  for (const engine::TerrainKind* kind : world_.pack().tiles.own()) tiles.push_back(kind->tile);
  std::vector<std::string_view> known;
  known.reserve(tiles.size());
  for (const Tile tile : tiles) known.push_back(world_.pack().tiles.name_of(tile));

  for (const auto& [name, cells] : by_terrain.entries(limits::script_count)) {
    const auto found = std::ranges::find(known, name);
    if (found == known.end()) return cells.fail_unknown("terrain", name, known);
    for (const Node& node : cells.items(limits::script_count)) {
      const std::optional<Cell> at = cell_in(node);
      if (at && world_.terrain[*at] == Tile::none) return node.fail("this cell is on no floor");
      if (at) visit(*at, tiles.at(found - known.begin()));
    }
  }
}

EntityId Placer::id_in(const Node& node) const { return find_entity(node, world_, names_).value_or(EntityId::none); }

EntityId Placer::actor_in(const Node& node) const {
  const EntityId id = id_in(node);
  const Entity* entity = world_.find(id);
  if (id != EntityId::none && (entity == nullptr || !entity->is_actor())) node.fail("this is no actor of the position");
  return id;
}

std::optional<Cell> Placer::cell_in(const Node& node) const {
  if (!node) return {};
  if (!node.is_list() || node.value()->size() != 2) return node.fail_expecting("a cell, such as [3, 4]"), std::nullopt;
  const engine::Size map = world_.has_map() ? world_.terrain.tiles->size() : engine::Size{};
  const std::vector<Node> both = node.items(2);
  const std::optional<int> x = both[0].number(0, map.width - 1);
  const std::optional<int> y = both[1].number(0, map.height - 1);
  return x && y ? std::optional(Cell{*x, *y}) : std::nullopt;
}

std::optional<Seat> Placer::seat_in(const Node& node) const {
  const std::optional<int> seat = node.number(0, world_.scenario().seats - 1);
  return seat ? std::optional(static_cast<Seat>(*seat)) : std::nullopt;
}

void Placer::spell_out(const Node& node, const char* name, const std::function<void(const Node&, Fields&)>& read) {
  if (!node.is_text()) return node.fields([&](Fields& fields) { read(fields.required(name), fields); });
  const nlohmann::json nothing_more = nlohmann::json::object();
  node.standing_for(nothing_more).fields([&](Fields& fields) { read(node, fields); });
}

std::optional<engine::Battle> read_position(const Node& position, engine::Setup setup) {
  std::optional<engine::World> world = world_with(position["floors"], std::move(setup));
  if (!world) return {};
  try {
    if (!position.passes([&] { Placer(*world).place(position); })) return {};
    return engine::Battle::restore(world->setup, write_save(*world, {}));
  } catch (const std::logic_error& broken) {
    position.fail(fmt::format("no battle can be like this; the rules need that {}", broken.what()));
    return {};
  }
}

}  // namespace fray::replay
