#include "fray/engine/rules/actions/walking.hpp"

#include "fray/engine/rules/actions/aiming.hpp"
#include "fray/engine/rules/actions/melee.hpp"
#include "fray/engine/rules/actors/body.hpp"
#include "fray/engine/rules/actors/companions.hpp"
#include "fray/engine/rules/triggers.hpp"
#include "fray/engine/space/fog.hpp"
#include "fray/engine/space/room.hpp"

namespace fray::engine {
namespace {

Box ahead(const Entity& entity, Direction direction) { return {entity.at + offset(direction), entity.size}; }

std::string_view obstacle_at(const World& world, const Entity& entity, Cell cell) {
  const Tile tile = world.terrain[cell];
  if (tile == Tile::none) return "the edge of the map is in the way";
  if (!leads_on(tile) && is_own(tile)) return "that terrain cannot be crossed";
  if (!leads_on(tile)) return tile == Tile::water ? "water is in the way" : "a wall is in the way";
  const EntityId occupant = world.indexes.occupants[cell];
  if (occupant == EntityId::none || occupant == entity.id) return {};
  const Entity* ally = world.find(occupant);
  if (ally == nullptr) return "something is arriving there";
  return can_swap(world, entity, *ally) ? "" : "an ally is in the way";
}

// False if there is none to open.
bool open_doors(World& world, const Box& box) {
  std::vector<Cell> doors;
  box.each_cell([&](Cell cell) {
    if (world.terrain[cell] == Tile::door) doors.push_back(cell);
  });
  if (doors.empty()) return false;
  for (const Cell door : doors) {
    world.terrain.tiles.set(door, Tile::open_door);
    world.opened_doors.push_back(door);
    world.emit(event::DoorOpened{door}, watchers_of(world, door));
  }
  for (const Knowledge& knowledge : world.knowledge) look_around(world, knowledge.team);
  return true;
}

std::optional<Cell> other_end(const World& world, const Entity& entity) {
  const auto stands_on = [&](Tile tile) {
    return entity.box().any_cell([&](Cell cell) { return world.terrain[cell] == tile; });
  };
  const std::vector<Floor>& floors = world.terrain.floors;
  const int floor = world.terrain.floor_of(entity.at);
  if (stands_on(Tile::stairs_down) && floor + 1 < std::ssize(floors)) return floors[floor + 1].start;
  if (stands_on(Tile::stairs_up) && floor > 0) return floors[floor - 1].exit;
  return {};
}

}  // namespace

const Entity* enemy_ahead(const World& world, const Entity& entity, Direction direction) {
  const Entity* enemy = nullptr;
  ahead(entity, direction).any_cell([&](Cell cell) {
    const Entity* other = world.actor_at(cell);
    if (other != nullptr && hostile(entity, *other)) enemy = other;
    return enemy != nullptr;
  });
  return enemy;
}

Verdict check_step(const World& world, const Entity& entity, Direction direction) {
  if (!world.has_map()) return illegal("this battle has no map");
  if (Verdict refusal = check_direction(world, direction)) return refusal;
  if (const Entity* enemy = enemy_ahead(world, entity, direction)) return check_attack_range(world, entity, *enemy);
  if (world.is_a_marcher(entity) && !is_door_ahead(world, entity, direction))
    return illegal("that actor marches, and takes no steps");
  std::string_view obstacle;
  ahead(entity, direction).any_cell([&](Cell cell) { return !(obstacle = obstacle_at(world, entity, cell)).empty(); });
  return obstacle.empty() ? Verdict() : illegal(obstacle);
}

int cost_of_step(const World& world, const Entity& entity, Direction direction) {
  int times = 1;
  if (world.pack().uses.terrain_costs) {
    ahead(entity, direction).each_cell([&](Cell cell) {
      times = std::max(times, world.pack().tiles.cost_of(world.terrain[cell]));
    });
  }
  return entity.actor().kind->move_cost * times;
}

bool is_door_ahead(const World& world, const Entity& entity, Direction direction) {
  return ahead(entity, direction).any_cell([&](Cell cell) { return world.terrain[cell] == Tile::door; });
}

void step(World& world, Entity& entity, Direction direction) {
  if (const Entity* enemy = enemy_ahead(world, entity, direction)) return melee(world, entity, world.get(enemy->id));
  const Box box = ahead(entity, direction);
  const Entity* ally = world.actor_at(box.at);
  if (ally != nullptr && ally->id != entity.id) {
    swap_places(world, entity, world.get(ally->id));
  } else if (open_doors(world, box)) {
    return;
  } else {
    move_to(world, entity, box.at);
  }
  if (entity.alive()) set_off(world, When::move, entity);
}

Verdict check_stairs(const World& world, Effort& effort, const Entity& entity) {
  const std::optional<Cell> end = other_end(world, entity);
  if (!end) return illegal("there are no stairs here");
  const Box wanted{*end, entity.size};
  const std::optional<Cell> room = world.rules().tells_of_no_room
                                       ? seeming_room_near(world, effort, entity.team, wanted)
                                       : room_near(world, effort, wanted);
  return room ? Verdict() : illegal("there is no room at the other end");
}

void take_stairs(World& world, Entity& entity) {
  const Box wanted{other_end(world, entity).value(), entity.size};
  const std::optional<Cell> room = room_near(world, world.effort(), wanted);
  if (!room) return tell_of_no_room(world, entity);
  const std::vector<EntityId> companions = companions_of(world, entity);
  move_to(world, entity, *room);
  for (const EntityId id : companions) {
    Entity& companion = world.get(id);
    const std::optional<Cell> place = room_near(world, world.effort(), {*room, companion.size});
    if (place && companion.alive()) move_to(world, companion, *place);
  }
  if (entity.alive()) set_off(world, When::move, entity);
}

}  // namespace fray::engine
