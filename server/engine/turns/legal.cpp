#include "fray/engine/turns/legal.hpp"

#include "fray/engine/actions/aiming.hpp"
#include "fray/engine/actions/casting.hpp"
#include "fray/engine/sight/fog.hpp"

namespace fray::engine {
namespace {

class Lister {
 public:
  Lister(const World& world, const SeatTurn& turn, const Entity& entity, std::vector<Legal>& legal)
      : world_(world), turn_(turn), entity_(entity), legal_(legal) {}

  void list_cancels() {
    const Actor& actor = entity_.actor();
    for (int slot = 0; slot < std::ssize(actor.slots); ++slot) {
      if (actor.slots[slot].active || is_winding_up(actor, slot)) offer(Action::cancel(slot));
    }
  }

  void list_the_rest() {
    const Actor& actor = entity_.actor();
    if (world_.has_map()) {
      for (const Direction direction : directions) offer(Action::move(direction));
    }
    offer(Action::wait());
    offer_at_actors({.kind = ActionKind::attack}, 1);
    for (int slot = 0; slot < std::ssize(actor.slots); ++slot) {
      if (!check_slot(actor, slot)) offer_aimed(Action::cast(slot), *actor.slots[slot].skill);
    }
    for (const auto& [item, count] : actor.items) offer_aimed(Action::use(item->name), *item);
    for (const auto& [item, count] : actor.items) offer({.kind = ActionKind::drop, .item = item->name});
    offer({.kind = ActionKind::pick_up});
    offer({.kind = ActionKind::stairs});
    const auto options = actor.offers.empty() ? 0 : std::ssize(actor.offers.front().prompt->options);
    for (int option = 0; option < options; ++option) offer(Action::choose(option));
  }

 private:
  bool allows(Action& action) const {
    if (world_.acting.members.size() > 1) action.actor = entity_.id;
    return !turn_.check(world_, action);
  }

  void offer(Action action) {
    if (allows(action)) legal_.push_back({std::move(action)});
  }

  // In the order of the ids that the team knows, which gives away nothing.
  void offer_at_actors(Action action, int range) {
    std::vector<EntityId> near;
    for (const Entity& other : world_.entities) {
      if (other.is_actor() && steps(gap(entity_.box(), other.box())) <= range) near.push_back(other.id);
    }
    if (world_.has_fog()) std::ranges::sort(near, {}, [&](EntityId id) { return alias_of(world_, entity_.team, id); });
    for (const EntityId id : near) {
      action.target = id;
      offer(action);
    }
  }

  void offer_at_cells(Action action, const Ability& ability) {
    std::vector<Run> cells;
    const Box reach{entity_.at - Cell{ability.range, ability.range},
                    {entity_.size.width + (2 * ability.range), entity_.size.height + (2 * ability.range)}};
    reach.each_cell([&](Cell cell) {
      action.at = cell;
      if (!check_cell(world_, entity_, ability, cell) && allows(action)) extend(cells, cell);
    });
    action.at.reset();
    if (!cells.empty()) legal_.push_back({std::move(action), std::move(cells)});
  }

  void offer_aimed(Action action, const Ability& ability) {
    switch (targeting_of(world_, ability)) {
      case Targeting::self:
        return offer(std::move(action));
      case Targeting::cell:
        return offer_at_cells(std::move(action), ability);
      case Targeting::direction:
        for (const Direction direction : directions) {
          action.direction = direction;
          offer(action);
        }
        return;
      default:
        return offer_at_actors(std::move(action), ability.range);
    }
  }

  const World& world_;
  const SeatTurn& turn_;
  const Entity& entity_;
  std::vector<Legal>& legal_;
};

}  // namespace

std::vector<Legal> list_legal(const World& world, const SeatTurn& turn) {
  std::vector<Legal> legal;
  if (!world.turn) return legal;
  legal.reserve(2 * directions.size());
  for (const EntityId id : world.acting.members) {
    Lister lister(world, turn, world.get(id), legal);
    if (world.acting.awaits(id)) lister.list_the_rest();
    lister.list_cancels();
  }
  legal.push_back({{.kind = ActionKind::end_turn}});
  return legal;
}

}  // namespace fray::engine
