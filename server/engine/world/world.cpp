#include "fray/engine/world/world.hpp"

namespace fray::engine {

World::World(Setup origin, Terrain floors)
    : setup(std::move(origin)), terrain(std::move(floors)), indexes(scenario(), terrain.tiles->size()) {
  seats.resize(scenario().seats);
  variables = scenario().variables;
  if (scenario().turns == Turns::loose) {
    for (int seat = 0; seat < scenario().seats; ++seat) clocks.push_back({.group = static_cast<Seat>(seat)});
    set_aside_usage.resize(seats.size());
    indexes.set_aside_scaled.resize(seats.size());
  }
  if (!scenario().fog) return;
  for (const Spawn& spawn : scenario().spawns) {
    if (spawn.seat && knowledge_of(spawn.team) == nullptr) {
      knowledge.push_back({spawn.team, {terrain.tiles->size(), Tile::none}});
    }
  }
  indexes.views.resize(knowledge.size());
}

const Entity* World::search(EntityId id) const {
  if (id <= EntityId::none || entities.empty()) return nullptr;
  // Each missing id moves an entity at most one place forward, which leaves few places to look in.
  const std::ptrdiff_t missing = number_of(entities.back().id) - std::ssize(entities);
  const auto last = entities.begin() + std::min<std::ptrdiff_t>(number_of(id), std::ssize(entities));
  // In most battles, few of those before it have gone.
  constexpr int likely_places = 8;
  for (auto place = last; place != entities.begin() && last - place < likely_places;) {
    if ((--place)->id <= id) return place->id == id ? &*place : nullptr;
  }
  const auto first =
      entities.begin() + std::clamp<std::ptrdiff_t>(number_of(id) - 1 - missing, 0, last - entities.begin());
  const auto found = std::ranges::lower_bound(first, last, id, {}, &Entity::id);
  return found != last && found->id == id ? &*found : nullptr;
}

Tick World::loose_tick_for(const Entity& entity) const {
  if (!entity.keeper) return 0;
  const SeatClock& kept_by = clock_of(*entity.keeper);
  if (kept_by.turn.awaits(entity.id)) return entity.pace.due;
  // A turn that was opened early lies ahead of others of its group, and must not make them skip or repeat one.
  return std::max(std::min(is_running(entity) ? tick : kept_by.now, entity.pace.due), entity.pace.since);
}

void World::note_edit(const Entity& entity) { step.edits->entities.push_back({entity.id, entity.draws}); }

const Knowledge* World::knowledge_of(Team team) const {
  const auto found = std::ranges::find(knowledge, team, &Knowledge::team);
  return found == knowledge.end() ? nullptr : &*found;
}

bool World::has_room(const Box& box, EntityId mover) const {
  return !box.any_cell([&](Cell cell) {
    if (!is_walkable(terrain[cell])) return true;
    const EntityId occupant = indexes.occupants[cell];
    return occupant != EntityId::none && occupant != mover;
  });
}

bool will_act(const World& world, const SeatState& seat) {
  const auto stuns_for_good = [](const StatusInstance& status) { return status.kind->stun && !status.turns; };
  return std::ranges::any_of(seat.actors, [&](EntityId id) {
    const Entity& actor = world.get(id);
    return actor.pace.due != never && std::ranges::none_of(actor.actor().statuses, stuns_for_good);
  });
}

void withdraw_queued(World& world, Seat seat, ActionKind kind) {
  const auto is_withdrawn = [&](const Action& action) { return action.kind == kind; };
  std::vector<Action>& queue = world[seat].queue;
  const Teams team = only(world.team_of(seat));
  for (const Action& action : queue) {
    if (is_withdrawn(action)) world.emit(event::Dequeued{seat, action, Fate::withdrawn, ""}, team);
  }
  if (std::erase_if(queue, is_withdrawn) > 0) world.emit(event::OrdersChanged{seat}, team);
}

std::vector<Seat> seats_by_tick(const World& world) {
  std::vector<Seat> seats(world.seats.size());
  for (std::size_t seat = 0; seat < seats.size(); ++seat) seats[seat] = static_cast<Seat>(seat);
  if (world.has_loose_turns())
    std::ranges::sort(seats, {}, [&](Seat seat) { return std::pair(world.tick_of(seat), seat); });
  return seats;
}

}  // namespace fray::engine
