#include "fray/engine/ai/exploring.hpp"

#include "fray/engine/actions/aiming.hpp"
#include "fray/engine/actions/handling.hpp"
#include "fray/engine/ai/footwork.hpp"
#include "fray/engine/sight/fog.hpp"

namespace fray::engine::ai {
namespace {

constexpr int worth_a_detour = 5;
constexpr int near_enough = 2;
// Bots remember no plan, so two aims can pull one back and forth. A step at random breaks that.
constexpr int percent_astray = 4;
constexpr Tick ticks_on_one_patrol = 400;

std::optional<Direction> step_to_item(const World& world, const Entity& self) {
  for (const Entity& lying : world.entities) {
    if (!std::holds_alternative<Pickup>(lying.body) || !is_seen_by(world, self.team, lying)) continue;
    if (steps(lying.at - self.at) > worth_a_detour || !on_same_floor(world, self.at, lying.at)) continue;
    if (const auto direction = step_to(world, self, [&](Cell cell) { return cell == lying.at; }, lying.at))
      return direction;
  }
  return {};
}

const Entity* leader_of(const World& world, const Entity& self) {
  for (const SeatState& seat : world.seats) {
    if (seat.controller != Controller::player || &seat == &world[*self.seat]) continue;
    for (const EntityId id : seat.actors) {
      if (const Entity& mate = world.get(id); mate.alive() && !hostile(self, mate)) return &mate;
    }
  }
  return nullptr;
}

std::optional<Action> head_for(const World& world, const Entity& self, Tile tile) {
  const Grid<Tile>& tiles = known_tiles(world, self.team);
  if (tiles[self.at] == tile && tile != Tile::goal) return Action{.kind = ActionKind::stairs};
  const auto direction = step_to(world, self, [&](Cell cell) { return tiles[cell] == tile; });
  return direction ? std::optional(Action::move(*direction)) : std::nullopt;
}

std::optional<Direction> step_to_the_unknown(const World& world, const Entity& self) {
  if (!world.has_fog()) return {};
  const Grid<Tile>& tiles = known_tiles(world, self.team);
  const Box& floor = world.terrain.floors[world.terrain.floor_of(self.at)].box;
  const auto is_unknown = [&](Cell cell) { return floor.closest_to(cell) == cell && tiles[cell] == Tile::none; };
  return step_to(world, self, [&](Cell cell) { return square_around(cell, 1).any_cell(is_unknown); });
}

// The place is drawn from the tick, so that it holds for a while.
std::optional<Direction> step_on_patrol(const World& world, const Entity& self) {
  const Box& floor = world.terrain.floors[world.terrain.floor_of(self.at)].box;
  std::int64_t draws = -2 - (2 * (world.tick / ticks_on_one_patrol));
  Roller roller(world.setup.key, stream::bot(*self.seat), draws);
  const int x = roller.below(floor.size.width);
  const int y = roller.below(floor.size.height);
  const Cell place = floor.at + Cell{x, y};
  const auto is_there = [&](Cell cell) { return steps(cell - place) <= worth_a_detour; };
  return is_there(self.at) ? std::nullopt : step_to(world, self, is_there, place);
}

std::optional<Action> follow(const World& world, const Entity& self, const Entity& leader) {
  if (!on_same_floor(world, self.at, leader.at))
    return head_for(world, self, leader.at.y > self.at.y ? Tile::stairs_down : Tile::stairs_up);
  return move_or_wait(steps(leader.at - self.at) > near_enough ? step_beside(world, self, leader.box()) : std::nullopt);
}

}  // namespace

Action explore(const World& world, const Entity& self, Roller& roller) {
  if (!world.has_map()) return Action::wait();
  if (!items_under(world, self).empty()) return {.kind = ActionKind::pick_up};
  if (const Entity* leader = leader_of(world, self)) {
    if (const auto action = follow(world, self, *leader)) return *action;
  }
  if (roller.chance(percent_astray)) return Action::move(directions[roller.below(directions.size())]);
  if (const auto direction = step_to_item(world, self)) return Action::move(*direction);
  if (const auto direction = step_after_quarry(world, self)) return Action::move(*direction);
  if (world.scenario().victory == Victory::goal) {
    if (const auto action = head_for(world, self, Tile::goal)) return *action;
  }
  if (const auto direction = step_to_the_unknown(world, self)) return Action::move(*direction);
  if (const auto action = head_for(world, self, Tile::stairs_down)) return *action;
  return move_or_wait(step_on_patrol(world, self));
}

}  // namespace fray::engine::ai
