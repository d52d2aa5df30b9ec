#include "fray/engine/turns/errands.hpp"

#include "fray/engine/model/stats.hpp"
#include "fray/engine/rules/actors/belongings.hpp"
#include "fray/engine/rules/triggers.hpp"
#include "fray/engine/space/field_of_view.hpp"
#include "fray/engine/space/floors.hpp"
#include "fray/engine/space/fog.hpp"
#include "fray/engine/space/paths.hpp"
#include "fray/engine/space/perception.hpp"
#include "fray/engine/turns/travel.hpp"

namespace fray::engine {
namespace {

// For rules without `travels_with_care`.
std::optional<Direction> way_to(const World& world, Effort& effort, const Entity& entity, Cell goal) {
  const auto can_enter = [&](Cell cell) { return seems_passable(world, entity, cell); };
  if (!can_enter(goal)) return {};
  const auto route = find_route(
      world, effort, {entity.at, limits::seat_reach, can_enter, [&](Cell cell) { return cell == goal; }, goal});
  return route ? std::optional(route->first) : std::nullopt;
}

bool has_recovered(const World& world, const Entity& entity) {
  const Actor& actor = entity.actor();
  const auto is_full = [&](Count<Resource> held) {
    return regen_of(world, entity, *held.what) == 0 || held.count == capacity_for(world, entity, *held.what);
  };
  const auto is_mending = [](const StatusInstance& status) {
    return !status.kind->harmful && has_trigger(status.kind->passives, When::turn_start);
  };
  return (actor.ledger.hp() == actor.ledger.max_hp() || std::ranges::none_of(actor.statuses, is_mending)) &&
         std::ranges::all_of(actor.resources, is_full) &&
         std::ranges::all_of(actor.slots, [](const Slot& slot) { return slot.cooldown == 0; });
}

// Notes how things stand, and says if that is a reason to stop.
std::optional<Halt> take_stock(const World& world, Effort& effort, const Entity& entity, Errand& errand) {
  const Hp hp = entity.actor().ledger.hp();
  // Under loose turns, what a friend meets elsewhere on the floor is no reason to stop.
  const auto is_its_concern = [&](const Entity* foe) { return world.share_their_time(entity, *foe); };
  const auto foes =
      static_cast<int>(std::ranges::count_if(perceived(world, effort, entity, Side::enemies, 0), is_its_concern));
  const auto prompts = static_cast<int>(entity.actor().prompts.size());
  const bool is_hurt = hp < std::exchange(errand.hp, hp);
  const bool has_new_foe = foes > std::exchange(errand.foes_in_view, foes);
  const bool has_new_prompt = prompts > std::exchange(errand.prompts, prompts);
  errand.was_recovered = has_recovered(world, entity);
  if (is_hurt) return Halt::hurt;
  if (has_new_foe) return Halt::enemy;
  return has_new_prompt ? std::optional(Halt::prompt) : std::nullopt;
}

Verdict check_following(const World& world, Effort& effort, const Entity& entity, EntityId id) {
  const Entity* leader = world.find(id);
  if (leader == nullptr || !leader->alive() || hostile(entity, *leader) || id == entity.id)
    return illegal("that needs another living ally");
  return knows_way(world, effort, entity, leader->at) ? Verdict() : illegal("you know no way there");
}

std::variant<Action, Halt> explore_on(const World& world, Effort& effort, const Entity& entity, Errand& errand) {
  if (!errand.goal || !borders_the_unknown(world, entity, *errand.goal)) {
    errand.goal = edge_of_the_known(world, effort, entity);
    errand.route.clear();
  }
  if (!errand.goal) return Halt::done;
  return travel_on(world, effort, errand, *errand.goal);
}

std::variant<Action, Halt> follow_on(const World& world, Effort& effort, const Entity& entity, Errand& errand) {
  constexpr int near_enough = 2;
  const Entity* leader = world.find(errand.leader);
  if (leader == nullptr || !leader->alive()) return Halt::done;
  if (on_same_floor(world, entity.at, leader->at) && steps(gap(entity.box(), leader->box())) <= near_enough &&
      is_clear_line(known_tiles(world, entity.team), entity.at, leader->at))
    return Action::wait();
  if (std::exchange(errand.goal, leader->at) != leader->at) errand.route.clear();
  // It waits for as long as a friend is in the way.
  errand.waited = 0;
  return travel_on(world, effort, errand, leader->at);
}

}  // namespace

Verdict check_errand(const World& world, Effort& effort, const Entity& entity, const Action& action) {
  if (world.has_fixed_turns()) return illegal("in this battle every turn is chosen by itself");
  if (action.kind == ActionKind::rest) return {};
  if (world.is_a_marcher(entity)) return illegal("that actor marches, and takes no steps");
  if (!world.has_map()) return illegal("this battle has no map");
  if (action.kind == ActionKind::explore)
    return edge_of_the_known(world, effort, entity) ? Verdict() : illegal("there is nothing left to explore here");
  if (action.kind == ActionKind::follow) return check_following(world, effort, entity, action.target);
  if (!action.at) return illegal("travel needs a cell to go to");
  if (*action.at == entity.at) return illegal("you are there already");
  const bool is_known = world.rules().travels_with_care ? knows_way(world, effort, entity, *action.at)
                                                        : way_to(world, effort, entity, *action.at).has_value();
  return is_known ? Verdict() : illegal("you know no way there");
}

Errand begin_errand(const World& world, Effort& effort, const Entity& entity, const Action& action) {
  Errand errand{entity.id, action.kind == ActionKind::travel ? action.at : std::nullopt};
  errand.explores = action.kind == ActionKind::explore;
  if (action.kind == ActionKind::follow) errand.leader = action.target;
  take_stock(world, effort, entity, errand);
  return errand;
}

std::variant<Action, Halt> go_on(const World& world, Effort& effort, Errand& errand) {
  const Entity& entity = world.get(errand.actor);
  const bool was_recovered = errand.was_recovered;
  ++errand.turns;
  if (const std::optional<Halt> halt = take_stock(world, effort, entity, errand)) return *halt;
  if (errand.explores || errand.leader != EntityId::none) {
    if (errand.turns > limits::travel_turns) return Halt::limit;
    return errand.explores ? explore_on(world, effort, entity, errand) : follow_on(world, effort, entity, errand);
  }
  if (errand.goal ? errand.goal == entity.at : errand.was_recovered && !was_recovered) return Halt::done;

  const bool is_careful = world.rules().travels_with_care;
  if (errand.turns > (errand.goal && is_careful ? limits::travel_turns : limits::rest_turns))
    return is_careful ? Halt::limit : Halt::done;
  if (!errand.goal) return Action::wait();
  if (is_careful) return travel_on(world, effort, errand, *errand.goal);
  if (const auto direction = way_to(world, effort, entity, *errand.goal)) return Action::move(*direction);
  return Halt::blocked;
}

bool keeps_turn_open(const World& world, const Errand& errand, const Action& next) {
  return errand.leader != EntityId::none && next.kind == ActionKind::wait && world.has_loose_turns() &&
         !world.clock_of(*world.get(errand.actor).seat).is_in_fight;
}

}  // namespace fray::engine
