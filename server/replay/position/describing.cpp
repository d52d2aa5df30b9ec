#include <map>

#include "fray/engine/space/fog.hpp"
#include "fray/replay/entity_names.hpp"
#include "fray/replay/named_actions.hpp"
#include "fray/replay/position/defaults.hpp"
#include "fray/replay/position/describer.hpp"
#include "fray/replay/position/position.hpp"

namespace fray::replay {
namespace {

using engine::Box;
using engine::Cell;
using engine::Entity;
using engine::EntityId;
using engine::Seat;
using Json = Describer::Json;

// In the order of an entity's bodies.
constexpr std::array sections{"actors", "objects", "pickups"};

// Runs that lie one below another become one box.
std::vector<Box> boxes_of(const std::vector<engine::Run>& runs) {
  std::vector<Box> boxes;
  std::map<std::tuple<int, int, int>, std::size_t> by_next_run;
  for (const auto [first, length] : runs) {
    const auto above = by_next_run.find({first.y, first.x, length});
    const std::size_t place = above != by_next_run.end() ? above->second : boxes.size();
    if (place == boxes.size()) boxes.push_back({first, {length, 0}});
    ++boxes[place].size.height;
    by_next_run[{first.y + 1, first.x, length}] = place;
  }
  return boxes;
}

}  // namespace

const Entity* Describer::find(EntityId id) const {
  if (left_out_.contains(id)) return nullptr;
  if (const Entity* entity = world_.find(id)) return entity;
  const auto arriving = std::ranges::find(world_.arriving, id, &Entity::id);
  return arriving != world_.arriving.end() ? &*arriving : nullptr;
}

Json Describer::name(EntityId id) const {
  const Entity* entity = find(id);
  return entity != nullptr ? Json(label_of(*entity)) : Json(number_of(id));
}

Json Describer::names(std::span<const EntityId> ids) const {
  Json out = Json::array();
  for (const EntityId id : ids) out.push_back(name(id));
  return out;
}

Json Describer::position(const engine::Scenario& usual) const {
  Json out = Json::object();
  add_time(out);
  add_variables(out, world_.variables, usual.variables);
  add_map(out);
  EntityId last = EntityId::none;
  for (std::size_t body = 0; body < sections.size(); ++body) {
    // Adding to an object by key would search it each time.
    Json::object_t section;
    for (const auto* entities : {&world_.entities, &world_.arriving}) {
      for (const Entity& one : *entities) {
        if (one.body.index() != body || left_out_.contains(one.id)) continue;
        section.emplace_back(label_of(one), entity(one));
        last = std::max(last, one.id);
      }
    }
    add_if_any(out, sections.at(body), std::move(section));
  }
  Json seats;
  for (int number = 0; number < std::ssize(world_.seats); ++number)
    add_if_any(seats, std::to_string(number), seat(static_cast<Seat>(number)));
  add_if_any(out, "seats", std::move(seats));
  Json teams;
  for (const engine::Knowledge& knowledge : world_.knowledge)
    add_if_any(teams, world_.scenario().teams.at(number_of(knowledge.team)), team(knowledge));
  add_if_any(out, "teams", std::move(teams));
  add_unless(out, "last_id", number_of(world_.last_id), number_of(last));
  add_unless(out, "rolls", world_.draws);
  return out;
}

void Describer::add_time(Json& out) const {
  const std::vector<EntityId>& members = world_.acting.members;
  if (world_.has_fixed_turns() && !members.empty() && world_.get(members.front()).pace.is_on_its_period(world_.tick)) {
    out["round"] = ((world_.tick - 1) / world_.scenario().round_ticks) + 1;
  } else {
    out["tick"] = world_.tick;
  }
  add_unless(out, "phase_begun", world_.has_fixed_turns() && members.empty() && world_.opened_at == world_.tick);
  add_unless(out, "rounds_begun", world_.rounds_begun, usual_rounds_begun(world_));
  add_unless(out, "round_over", world_.is_round_over);
  add_unless(out, "waves", world_.waves_called);
  add_unless(out, "turns_taken", world_.seat_turns);
  add_unless(out, "awaits_continue", world_.awaits_continue);
}

// A generated floor is drawn if anything stands on it. Of the others, only the changes are told.
void Describer::add_map(Json& out) const {
  if (!world_.has_map()) return;
  const engine::Terrain& terrain = world_.terrain;
  const engine::TileKinds& kinds = world_.pack().tiles;
  std::set<int> drawn;
  for (const Entity& one : world_.entities) {
    const int floor = terrain.floor_of(one.at);
    const bool counts = !left_out_.contains(one.id) && !one.in_reserve() && floor >= 0;
    if (counts && std::holds_alternative<engine::Generator>(world_.scenario().floors.at(floor))) drawn.insert(floor);
  }
  for (const int floor : drawn) {
    const Box& box = terrain.floors[floor].box;
    std::vector<std::string> rows(box.size.height);
    box.each_cell([&](Cell at) { rows[at.y - box.at.y] += kinds.glyph_of(terrain[at]); });
    out["floors"][std::to_string(floor)] = rows;
  }
  std::set<Cell> changed(world_.opened_doors.begin(), world_.opened_doors.end());
  for (const engine::ChangedCell& one : world_.changed_cells) changed.insert(one.at);
  for (const Cell at : changed) {
    if (!drawn.contains(terrain.floor_of(at)))
      out["cells"][std::string(kinds.name_of(terrain[at]))].push_back(cell(at));
  }
}

Json Describer::seat(Seat seat) const {
  const engine::SeatState& state = world_[seat];
  const Namer namer = [&](EntityId id) { return name(id); };
  Json out;
  if (state.controller != usual_controller(state)) out["control"] = name_of(state.controller);
  if (state.controller == engine::Controller::entering) add_unless(out, "class", state.actor_class);
  for (const engine::Action& action : state.queue)
    out["queue"].push_back(named_action({seat, action, true}, world_, namer));
  if (state.held) out["held"] = named_action({seat, *state.held, true}, world_, namer);
  if (world_.has_loose_turns()) add_clock(out, seat);
  return out;
}

void Describer::add_clock(Json& out, Seat seat) const {
  const engine::SeatClock& clock = world_.clock_of(seat);
  add_unless(out, "tick", clock.now, world_.tick);
  add_unless(out, "shown", clock.shown, std::max(clock.now, clock.turn_tick));
  add_unless(out, "group", number_of(clock.group), number_of(seat));
  for (const auto& [with, turns, is_by_effect] : clock.contacts) {
    if (find(with) == nullptr) continue;
    Json contact{{"with", name(with)}};
    add_unless(contact, "turns", turns, engine::limits::contact_turns);
    add_unless(contact, "by_effect", is_by_effect);
    out["contacts"].push_back(contact.size() == 1 ? contact["with"] : contact);
  }
}

Json Describer::team(const engine::Knowledge& knowledge) const {
  Json out;
  std::vector<engine::Alias> aliases = knowledge.aliases;
  std::ranges::sort(aliases, {}, &engine::Alias::known_as);
  for (const engine::Alias& alias : aliases) {
    if (find(alias.id) != nullptr) out["met"].push_back(name(alias.id));
  }
  std::vector<engine::Run> known;
  bool knows_the_unseen = false;
  Box{{}, knowledge.memory.size()}.each_cell([&](Cell at) {
    const engine::Tile tile = knowledge.memory[at];
    if (tile == engine::Tile::none) return;
    extend(known, at);
    knows_the_unseen = knows_the_unseen || !knowledge.sees(at);
    if (tile != world_.terrain[at])
      out["remembers"][std::string(world_.pack().tiles.name_of(tile))].push_back(cell(at));
  });
  if (!knows_the_unseen) return out;
  for (const auto [at, size] : boxes_of(known)) out["explored"].push_back({at.x, at.y, size.width, size.height});
  return out;
}

Json describe_position(const engine::World& world, const engine::Scenario& usual, const std::set<EntityId>& left_out) {
  return Describer(world, left_out).position(usual);
}

bool in_mid_turn(const engine::World& world, Seat seat) {
  const engine::SeatState& state = world[seat];
  if (state.free_actions > 0 || !state.choices.empty() || state.answer) return true;
  const engine::Acting& turn = world.acting_of(seat);
  if (!turn.deferred.empty() || !turn.pursuits.empty() || !turn.marched.empty()) return true;
  return std::ranges::any_of(turn.members, [&](EntityId id) {
    return std::ranges::any_of(world.get(id).actor().slots, &engine::Slot::active);
  });
}

}  // namespace fray::replay
