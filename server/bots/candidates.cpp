#include "fray/bots/candidates.hpp"

#include "fray/engine/ai/marching.hpp"
#include "fray/engine/model/items.hpp"
#include "fray/engine/rules/actions/actions.hpp"
#include "fray/engine/space/fog.hpp"
#include "fray/engine/space/perception.hpp"
#include "fray/engine/turns/orders.hpp"

namespace fray::bots {
namespace {

using namespace engine;

// Beyond these, the rest are not tried.
constexpr std::size_t most_candidates = 256;
// After so many free actions for each actor it cancels no more, so that it cannot go back and forth.
constexpr int free_actions_before_settling = 8;

bool has_cell(const std::vector<Run>& runs, Cell cell) {
  return std::ranges::any_of(runs, [&](const Run& run) {
    return run.first.y == cell.y && cell.x >= run.first.x && cell.x < run.first.x + run.length;
  });
}

// Those that actors stand on; those beside the nearest, where it may step; and one as far from it as can be.
std::vector<Cell> cells_to_aim_at(const World& world, Effort& effort, const Entity& self, const Ability& ability,
                                  const std::vector<Run>& runs, int width) {
  const auto others = perceived(world, effort, self, ability.affects == Side::allies ? Side::allies : Side::enemies);
  std::vector<Cell> cells;
  for (const Entity* other : std::span(others).first(std::min(others.size(), most_aims))) {
    const Cell cell = other->box().closest_to(self.at);
    if (std::ssize(cells) < width && has_cell(runs, cell)) cells.push_back(cell);
  }
  std::vector<Cell> rest;
  for (const auto [first, length] : runs) {
    Box{first, {length, 1}}.each_cell([&](Cell cell) {
      if (std::ranges::count(cells, cell) == 0) rest.push_back(cell);
    });
  }
  effort += effort_of::cell * std::ssize(rest);
  if (rest.empty()) return cells;
  const Box nearest = others.empty() ? self.box() : others.front()->box();
  std::ranges::stable_sort(
      rest, {}, [&](Cell cell) { return std::pair(steps(gap(nearest, {cell})), steps(gap(self.box(), {cell}))); });
  cells.insert(cells.end(), rest.begin(), rest.begin() + std::min<std::ptrdiff_t>(width - 1, std::ssize(rest) - 1));
  cells.push_back(rest.back());
  return cells;
}

class Candidates {
 public:
  Candidates(const World& world, const Command& usual, int width, Work& work)
      : world_(world), seat_(usual.seat), leader_(actor_of(usual.action)), width_(width), work_(work) {
    add(first_, usual.action);
  }

  void offer(const Legal& legal) {
    Action action = legal.action;
    const Entity& self = actor_of(action);
    if (!is_worth_trying(self, action)) return;
    const Ability* ability = ability_of(self, action);
    const bool is_used = action.kind == ActionKind::cast || action.kind == ActionKind::use;
    const bool is_free = action.kind == ActionKind::cancel || (is_used && ability->cost == 0);
    std::vector<Action>& list = &self == &leader_ || is_free || action.kind == ActionKind::end_turn ? first_ : later_;
    if (legal.cells.empty()) return add(list, action);
    for (const Cell cell : is_used ? cells_to_aim_at(world_, work_, self, *ability, legal.cells, width_)
                                   : ai::promising_places(world_, work_, self, width_)) {
      action.at = cell;
      add(list, action);
    }
  }

  std::vector<Action> all() && {
    first_.insert(first_.end(), later_.begin(), later_.end());
    return std::move(first_);
  }

 private:
  const Entity& actor_of(const Action& action) const {
    if (action.actor == EntityId::none) return world_.get(world_.turn_of(seat_)->actor);
    return world_.get(id_behind(world_, world_.team_of(seat_), action.actor));
  }

  bool is_worth_trying(const Entity& self, const Action& action) const {
    const std::ptrdiff_t actors = std::ssize(world_.turn_of(seat_)->actors);
    switch (action.kind) {
      case ActionKind::drop:
      case ActionKind::give:
        return false;
      case ActionKind::put:
        return is_in_force(find_zone(self.actor(), action.into).value_or(nullptr));
      case ActionKind::cancel:
        return action.slot != slot_of_march && !world_.seals_choices() &&
               world_[seat_].free_actions < free_actions_before_settling * std::ssize(world_.acting_of(seat_).members);
      case ActionKind::march:
        return &self == &leader_;
      case ActionKind::end_turn:
        return actors > 1 || check(world_, work_, self, Action::wait()).has_value();
      default:
        return true;
    }
  }

  // A step at an enemy is an attack on it, and two cards of one name do the same.
  Action plain_form_of(Action action) const {
    const Entity& self = actor_of(action);
    action.actor = self.id;
    const Item* item = item_of(self, action);
    if (item != nullptr && item->variables == item->what->variables) action.index.reset();
    const Entity* met =
        action.kind == ActionKind::move ? world_.actor_at(self.at + offset(*action.direction)) : nullptr;
    if (met == nullptr || !hostile(self, *met)) return action;
    return {.kind = ActionKind::attack, .actor = self.id, .target = alias_of(world_, self.team, met->id)};
  }

  void add(std::vector<Action>& list, const Action& action) {
    if (plain_forms_.size() == most_candidates) return;
    Action plain = plain_form_of(action);
    if (std::ranges::count(plain_forms_, plain) > 0) return;
    plain_forms_.push_back(std::move(plain));
    list.push_back(action);
  }

  const World& world_;
  Seat seat_;
  const Entity& leader_;
  int width_;
  Work& work_;
  std::vector<Action> plain_forms_;
  std::vector<Action> first_;
  std::vector<Action> later_;
};

}  // namespace

std::vector<Action> candidates_for(const Battle& battle, const Command& usual, int width, Work& work) {
  Candidates candidates(battle.world(), usual, width, work);
  std::vector<Legal> legal = battle.legal(usual.seat);
  work += work_of_an_input(battle.world()) + (20 * std::ssize(legal));
  // If there is no time for all, steps are the ones to leave out.
  std::ranges::stable_partition(legal, [](const Legal& one) { return one.action.kind != ActionKind::move; });
  for (const Legal& one : legal) candidates.offer(one);
  return std::move(candidates).all();
}

}  // namespace fray::bots
