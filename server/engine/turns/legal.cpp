#include "fray/engine/turns/legal.hpp"

#include "fray/engine/model/items.hpp"
#include "fray/engine/rules/actions/actions.hpp"
#include "fray/engine/rules/actions/aiming.hpp"
#include "fray/engine/rules/actions/casting.hpp"
#include "fray/engine/rules/actions/conditions.hpp"
#include "fray/engine/rules/actions/marching.hpp"
#include "fray/engine/rules/actions/melee.hpp"
#include "fray/engine/space/fog.hpp"
#include "fray/engine/turns/open_turns.hpp"
#include "fray/engine/turns/turn_checker.hpp"

namespace fray::engine {
namespace {

class Lister {
 public:
  Lister(const World& world, TurnChecker& checker, const Entity& entity, bool names_actors, std::vector<Legal>& legal)
      : world_(world), checker_(checker), entity_(entity), names_actors_(names_actors), legal_(legal) {}

  void list_cancels() {
    const Actor& actor = entity_.actor();
    for (int slot = 0; slot < std::ssize(actor.slots); ++slot) {
      if (world_.seals_choices() || actor.slots[slot].active || is_winding_up(actor, slot))
        offer_at_any_time(Action::cancel(slot));
    }
    if (world_.acting.has_marched(entity_.id)) offer_at_any_time(Action::cancel(slot_of_march));
  }

  void list_options() {
    const Actor& actor = entity_.actor();
    const auto options = actor.prompts.empty() ? 0 : actor.prompts.front().size();
    for (int option = 0; option < options; ++option) offer_at_any_time(Action::choose(option));
  }

  void list_the_rest() {
    const Actor& actor = entity_.actor();
    if (world_.has_map()) {
      for (const Direction direction : world_.compass().directions()) offer_plain(ActionKind::move, direction);
    }
    if (world_.is_a_marcher(entity_)) offer_marches();
    offer_plain(ActionKind::wait);
    offer_at_actors({.kind = ActionKind::attack}, Targeting::enemy, attack_of(actor).range);
    for (int slot = 0; slot < std::ssize(actor.slots); ++slot) {
      if (!check_slot(actor, slot)) offer_aimed(Action::cast(slot), *actor.slots[slot].skill);
    }
    for (const Item& item : actor.items) {
      if (!check_item(actor, &item)) offer_aimed(action_on(ActionKind::use, actor, item), *item.what);
    }
    for (const Item& item : actor.items) {
      if (is_manual(item.zone)) offer_handling(item);
    }
    offer_plain(ActionKind::pick_up);
    offer_plain(ActionKind::stairs);
    list_options();
  }

 private:
  void name_actor(Action& action) const {
    if (names_actors_) action.actor = entity_.id;
  }

  void offer(Action& action) {
    name_actor(action);
    if (!checker_.check_of_awaited(entity_, action)) legal_.emplace_back(action);
  }

  void offer(Action&& action) { offer(action); }

  // It is made in its place, since copying an action costs as much as checking it.
  void offer_plain(ActionKind kind, std::optional<Direction> direction = {}) {
    Action& action = legal_.emplace_back().action;
    action.kind = kind;
    action.direction = direction;
    name_actor(action);
    if (checker_.check_of_awaited(entity_, action)) legal_.pop_back();
  }

  // Also for an actor that the turn does not wait for.
  void offer_at_any_time(Action action) {
    name_actor(action);
    if (!checker_.check(action)) legal_.emplace_back(action);
  }

  void offer_handling(const Item& item) {
    const Actor& actor = entity_.actor();
    offer(action_on(ActionKind::drop, actor, item));
    if (actor.kind->can_give) offer_at_actors(action_on(ActionKind::give, actor, item), Targeting::ally, 1);
    const auto offer_put = [&](std::string_view into) {
      Action action = action_on(ActionKind::put, actor, item);
      action.into = into;
      offer(action);
    };
    if (item.zone != nullptr) offer_put(bag_name);
    for (const ZoneContents& own : actor.kind->zones) {
      if (own.zone != nullptr) offer_put(own.zone->name);
    }
  }

  Box reach_of(int range) const {
    return {entity_.at - Cell{range, range}, {entity_.size.width + (2 * range), entity_.size.height + (2 * range)}};
  }

  // In id order. It looks at whichever are fewer: the cells in range, or the battle's entities.
  std::vector<EntityId> candidates(Targeting targeting, int range) const {
    std::vector<EntityId> near;
    const Box reach = reach_of(range);
    if (targeting == Targeting::reserve) {
      world_.each_actor(only(entity_.team), [&](const Entity& other) { near.push_back(other.id); });
    } else if (world_.has_map() && targeting != Targeting::corpse &&
               std::ptrdiff_t{reach.size.width} * reach.size.height < std::ssize(world_.entities)) {
      reach.each_cell([&](Cell cell) {
        if (const Entity* other = world_.actor_at(cell)) near.push_back(other->id);
      });
    } else {
      const Side side = targeting == Targeting::enemy ? Side::enemies : Side::allies;
      world_.each_actor(teams_on(side, entity_.team), [&](const Entity& other) {
        const bool is_near = steps(gap(entity_.box(), other.box())) <= range;
        if (is_near && other.alive() != (targeting == Targeting::corpse)) near.push_back(other.id);
      });
    }
    if (near.size() < 2) return near;
    std::ranges::sort(near);
    near.erase(std::ranges::unique(near).begin(), near.end());
    return near;
  }

  // In the order of the ids that the team knows, which gives away nothing.
  void offer_at_actors(Action action, Targeting targeting, int range) {
    std::vector<EntityId> near = candidates(targeting, range);
    if (world_.has_fog()) std::ranges::sort(near, {}, [&](EntityId id) { return alias_of(world_, entity_.team, id); });
    for (const EntityId id : near) {
      action.target = id;
      offer(action);
    }
  }

  void offer_at_cells(Action action, const Ability& ability) {
    std::vector<Run> cells;
    Effort effort = 0;
    name_actor(action);
    if (ability_of(entity_, action) == nullptr ||
        check_conditions(world_, effort, entity_, action, Conditions::without_the_aim))
      return;
    reach_of(ability.range).each_cell([&](Cell cell) {
      action.at = cell;
      if (check_cell(world_, entity_, ability, cell) || check_room(world_, effort, entity_, ability, action)) return;
      if (check_conditions(world_, effort, entity_, action, Conditions::on_the_aim)) return;
      if (!checker_.check_consequences(entity_, action)) extend(cells, cell);
    });
    action.at.reset();
    if (!cells.empty()) legal_.push_back({std::move(action), std::move(cells)});
  }

  void offer_marches() {
    Action action{.kind = ActionKind::march};
    name_actor(action);
    Effort effort = 0;
    std::vector<Cell> cells = marches_of(world_, effort, entity_);
    if (const Entity* later = checker_.after_choices_of(entity_)) {
      const std::vector<Cell> left = marches_of(world_, effort, *later);
      std::erase_if(cells, [&](Cell cell) {
        return !std::ranges::binary_search(left, in_reading_order(cell), {}, in_reading_order);
      });
    }
    if (cells.empty()) return;
    // The rest of the check is the same for each cell.
    action.at = cells.front();
    if (checker_.check_consequences(entity_, action)) return;
    action.at.reset();
    Legal& legal = legal_.emplace_back(Legal{std::move(action)});
    for (const Cell cell : cells) extend(legal.cells, cell);
  }

  void offer_aimed(Action action, const Ability& ability) {
    switch (targeting_of(world_, ability)) {
      case Targeting::self:
        return offer(action);
      case Targeting::cell:
        return offer_at_cells(std::move(action), ability);
      case Targeting::direction:
        for (const Direction direction : world_.compass().directions()) {
          action.direction = direction;
          offer(action);
        }
        return;
      default:
        return offer_at_actors(std::move(action), targeting_of(world_, ability), ability.range);
    }
  }

  const World& world_;
  TurnChecker& checker_;
  const Entity& entity_;
  bool names_actors_;
  std::vector<Legal>& legal_;
};

}  // namespace

std::vector<Legal> list_legal(const World& world, const History& history, Seat seat) {
  std::vector<Legal> legal;
  if (world.turn_of(seat) == nullptr) return legal;
  legal.reserve(2 * directions.size());
  Meter meter;
  TurnChecker checker(world, history, meter, seat);
  if (const Entity* asked = one_to_answer(world, seat)) {
    Lister(world, checker, *asked, /*names_actors=*/false, legal).list_options();
    return legal;
  }
  const std::vector<EntityId>& members = world.acting_of(seat).members;
  const auto is_its_own = [&](EntityId id) { return world.get(id).seat == seat; };
  const bool has_several = members.size() > 1 && std::ranges::count_if(members, is_its_own) > 1;
  for (const EntityId id : members) {
    if (!is_its_own(id)) continue;
    Lister lister(world, checker, world.get(id), has_several, legal);
    if (is_awaited(world, seat, id)) lister.list_the_rest();
    lister.list_cancels();
  }
  legal.emplace_back().action.kind = ActionKind::end_turn;
  return legal;
}

}  // namespace fray::engine
