#include "fray/engine/turns/errands.hpp"

#include "fray/engine/model/stats.hpp"
#include "fray/engine/space/paths.hpp"
#include "fray/engine/space/perception.hpp"

namespace fray::engine {
namespace {

std::optional<Direction> way_to(const World& world, Effort& effort, const Entity& entity, Cell goal) {
  const auto can_enter = [&](Cell cell) { return seems_passable(world, entity, cell); };
  if (!can_enter(goal)) return {};
  const auto route = find_route(
      world, effort, {entity.at, limits::seat_reach, can_enter, [&](Cell cell) { return cell == goal; }, goal});
  return route ? std::optional(route->first) : std::nullopt;
}

bool has_recovered(const Entity& entity) {
  const Actor& actor = entity.actor();
  const auto is_full = [&](Count<Resource> held) {
    return held.what->regen.mean({entity, entity}) == 0 || held.count == capacity_for(entity, *held.what);
  };
  const auto is_mending = [](const StatusInstance& status) {
    return !status.kind->harmful && !status.kind->each_turn.empty();
  };
  return (actor.ledger.hp() == actor.ledger.max_hp() || std::ranges::none_of(actor.statuses, is_mending)) &&
         std::ranges::all_of(actor.resources, is_full) &&
         std::ranges::all_of(actor.slots, [](const Slot& slot) { return slot.cooldown == 0; });
}

Errand as_things_stand(const World& world, Effort& effort, const Entity& entity, std::optional<Cell> goal, int turns) {
  return {entity.id,
          goal,
          turns,
          entity.actor().ledger.hp(),
          static_cast<int>(perceived(world, effort, entity, Side::enemies, 0).size()),
          static_cast<int>(entity.actor().prompts.size()),
          has_recovered(entity)};
}

}  // namespace

Verdict check_errand(const World& world, Effort& effort, const Entity& entity, const Action& action) {
  if (action.kind == ActionKind::rest) return {};
  if (!world.has_map()) return illegal("this battle has no map");
  if (!action.at) return illegal("travel needs a cell to go to");
  if (*action.at == entity.at) return illegal("you are there already");
  if (!world.terrain.tiles->contains(*action.at) || !way_to(world, effort, entity, *action.at))
    return illegal("you know no way there");
  return {};
}

Errand begin_errand(const World& world, Effort& effort, const Entity& entity, const Action& action) {
  return as_things_stand(world, effort, entity, action.kind == ActionKind::travel ? action.at : std::nullopt, 0);
}

std::variant<Action, Halt> go_on(const World& world, Effort& effort, Errand& errand) {
  const Entity& entity = world.get(errand.actor);
  const Errand before = std::exchange(errand, as_things_stand(world, effort, entity, errand.goal, errand.turns + 1));
  if (errand.hp < before.hp) return Halt::hurt;
  if (errand.foes_in_view > before.foes_in_view) return Halt::enemy;
  if (errand.prompts > before.prompts) return Halt::prompt;
  if (errand.turns > limits::errand_turns || errand.goal == entity.at) return Halt::done;
  if (!errand.goal) {
    if (errand.was_recovered && !before.was_recovered) return Halt::done;
    return Action::wait();
  }
  if (const auto direction = way_to(world, effort, entity, *errand.goal)) return Action::move(*direction);
  return Halt::blocked;
}

}  // namespace fray::engine
