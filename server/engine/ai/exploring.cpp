#include "fray/engine/ai/exploring.hpp"

#include "fray/engine/ai/footwork.hpp"
#include "fray/engine/ai/gathering.hpp"
#include "fray/engine/rules/actions/handling.hpp"
#include "fray/engine/space/floors.hpp"
#include "fray/engine/space/fog.hpp"

namespace fray::engine::ai {
namespace {

constexpr int near_enough = 2;
constexpr int patrol_radius = 5;
// Bots remember no plan, so two aims can pull one back and forth. A step at random breaks that.
constexpr int percent_astray = 4;
constexpr Tick ticks_on_one_patrol = 400;

// Its team's living seated actors: those of players first, then by seat. The first of them leads.
std::vector<const Entity*> party_of(const World& world, const Entity& self) {
  std::vector<const Entity*> party;
  for (const SeatState& seat : world.seats) {
    for (const EntityId id : seat.actors) {
      if (const Entity& mate = world.get(id); mate.alive() && !hostile(self, mate)) party.push_back(&mate);
    }
  }
  std::ranges::sort(party, {}, [&](const Entity* mate) {
    return std::tuple(world[*mate->seat].controller != Controller::player, *mate->seat, mate->id);
  });
  return party;
}

std::optional<Action> travel(const World& world, Effort& effort, const Entity& self, const CellTest& is_goal,
                             std::optional<Cell> towards = {}) {
  const auto direction = step_on_journey(world, effort, self, is_goal, towards);
  return direction ? std::optional(Action::move(*direction)) : std::nullopt;
}

std::optional<Action> head_for(const World& world, Effort& effort, const Entity& self, Tile tile) {
  const Grid<Tile>& tiles = known_tiles(world, self.team);
  if (tiles[self.at] == tile && tile != Tile::goal) return Action{.kind = ActionKind::stairs};
  // A search for what it has not yet found would cover the whole floor.
  const Box& floor = world.terrain.floors[world.terrain.floor_of(self.at)].box;
  const auto is_there = [&](Cell cell) { return tiles[cell] == tile; };
  return floor.any_cell(is_there) ? travel(world, effort, self, is_there) : std::nullopt;
}

std::optional<Action> head_for_the_unknown(const World& world, Effort& effort, const Entity& self) {
  if (!world.has_fog()) return {};
  const Grid<Tile>& tiles = known_tiles(world, self.team);
  const Box& floor = world.terrain.floors[world.terrain.floor_of(self.at)].box;
  const auto is_unknown = [&](Cell cell) {
    return tiles.contains(cell) && tiles[cell] == Tile::none && floor.closest_to(cell) == cell;
  };
  return travel(world, effort, self, [&](Cell cell) { return square_around(cell, 1).any_cell(is_unknown); });
}

// The place is drawn from the tick, so that it holds for a while.
std::optional<Action> patrol(const World& world, Effort& effort, const Entity& self) {
  const Box& floor = world.terrain.floors[world.terrain.floor_of(self.at)].box;
  std::int64_t draws = -2 - (2 * (world.tick / ticks_on_one_patrol));
  Roller roller(world.setup.key, stream::bot(*self.seat), draws);
  const int x = roller.below(floor.size.width);
  const int y = roller.below(floor.size.height);
  const Cell place = floor.at + Cell{x, y};
  const auto is_there = [&](Cell cell) { return steps(cell - place) <= patrol_radius; };
  return is_there(self.at) ? std::nullopt : travel(world, effort, self, is_there, place);
}

// It keeps a cell clear of those who are nearer the leader, so that the leader can always turn back in a corridor.
std::optional<Action> follow(const World& world, Effort& effort, const Entity& self, std::vector<const Entity*> party) {
  const Entity& leader = *party.front();
  if (!on_same_floor(world, self.at, leader.at))
    return head_for(world, effort, self, leader.at.y > self.at.y ? Tile::stairs_down : Tile::stairs_up);
  const auto place_of = [&](const Entity& mate) { return std::pair(steps(mate.at - leader.at), mate.id); };
  std::erase_if(party, [&](const Entity* mate) { return place_of(*mate) >= place_of(self); });
  const auto crowds = [&](Cell cell) {
    return std::ranges::any_of(party,
                               [&](const Entity* mate) { return steps(gap({cell, self.size}, mate->box())) <= 1; });
  };
  if (crowds(self.at)) return move_or_wait(step_away(world, self, party));
  if (steps(gap(self.box(), leader.box())) <= near_enough) return Action::wait();
  const auto direction = step_on_journey(
      world, effort, self, [&](Cell cell) { return steps(gap({cell, self.size}, leader.box())) <= 1; }, leader.at);
  if (!direction) return {};
  return crowds(self.at + offset(*direction)) ? Action::wait() : Action::move(*direction);
}

std::optional<Action> lead(const World& world, Effort& effort, const Entity& self) {
  if (const std::optional<Cell> last_seen_enemy = self.actor().last_seen_enemy) {
    if (const auto action =
            travel(world, effort, self, [&](Cell cell) { return cell == *last_seen_enemy; }, last_seen_enemy))
      return action;
  }
  if (world.scenario().victory == Victory::goal) {
    if (const auto action = head_for(world, effort, self, Tile::goal)) return action;
  }
  if (const auto action = head_for_the_unknown(world, effort, self)) return action;
  if (const auto action = head_for(world, effort, self, Tile::stairs_down)) return action;
  return patrol(world, effort, self);
}

}  // namespace

Action explore(const World& world, Effort& effort, const Entity& self, Roller& roller) {
  if (!world.has_map()) return Action::wait();
  if (!items_under(world, self).empty()) return {.kind = ActionKind::pick_up};
  if (world.in_real_time() && !world.has_fog() && world.scenario().victory != Victory::goal) return Action::wait();
  const std::vector<const Entity*> party = party_of(world, self);
  const Entity& leader = *party.front();
  // A player has the first pick of the loot, and is not to be jostled.
  const bool serves_a_player = leader.id != self.id && world[*leader.seat].controller == Controller::player;
  const std::span<const Direction> ways = world.compass().directions();
  if (!serves_a_player && roller.chance(percent_astray))
    return Action::move(ways[roller.below(static_cast<int>(ways.size()))]);
  if (const auto direction = step_to_shop(world, effort, self)) return Action::move(*direction);
  if (const auto direction = serves_a_player ? std::nullopt : step_to_item(world, effort, self))
    return Action::move(*direction);
  if (const auto action = leader.id == self.id ? std::nullopt : follow(world, effort, self, party)) return *action;
  return lead(world, effort, self).value_or(Action::wait());
}

}  // namespace fray::engine::ai
