#include "fray/engine/ai/monsters.hpp"

#include <variant>

#include "fray/engine/ai/footwork.hpp"
#include "fray/engine/ai/marching.hpp"
#include "fray/engine/rules/actions/melee.hpp"
#include "fray/engine/rules/actors/companions.hpp"
#include "fray/engine/rules/script_calls.hpp"
#include "fray/engine/space/perception.hpp"

namespace fray::engine::ai {
namespace {

// One of the cells around and under it. It opens no doors.
Action wander(const World& world, const Entity& self, Roller roller) {
  const std::span<const Direction> ways = world.compass().directions();
  const int pick = roller.below(static_cast<int>(ways.size()) + 1);
  if (pick == std::ssize(ways) || world.terrain[self.at + offset(ways[pick])] == Tile::door) return Action::wait();
  return Action::move(ways[pick]);
}

bool wants_to_flee(const Actor& actor) {
  return actor.ledger.hp() * std::int64_t{100} < std::int64_t{actor.kind->flee_below} * actor.ledger.max_hp();
}

// Fights from where it stands.
Action guard(const World& world, Effort& effort, const Entity& self, Roller roller) {
  if (!self.actor().windups.empty()) return Action::wait();
  const auto best =
      best_action(world, effort, self, perceived(world, effort, self, Side::enemies), roller, Stance::stands);
  return best ? best->action : Action::wait();
}

// Hunts what it sees or last saw, and flees when it is badly hurt. Cornered, it fights.
Action chase(const World& world, Effort& effort, const Entity& self, Foes foes, Roller roller) {
  const Actor& actor = self.actor();
  const bool is_afraid = wants_to_flee(actor);
  if (is_afraid) {
    if (const auto cure = best_action(world, effort, self, {}, roller)) return cure->action;
    if (const auto direction = step_away(world, self, foes)) return Action::move(*direction);
  }
  if (const auto best = best_action(world, effort, self, foes, roller)) {
    const bool would_rather_shoot =
        best->action.kind == ActionKind::attack && actor.kind->keep_range > 0 && attack_of(actor).range == 1;
    const auto retreat = would_rather_shoot ? step_away(world, self, foes) : std::nullopt;
    return retreat ? Action::move(*retreat) : best->action;
  }
  if (is_afraid) return Action::wait();
  if (!foes.empty()) return move_or_wait(manoeuvre(world, effort, self, foes));
  return move_or_wait(step_to_last_seen(world, effort, self));
}

// With nobody to fight, it keeps near its leader.
Action follow(const World& world, Effort& effort, const Entity& self, Roller roller) {
  constexpr int widest_gap = 2;
  const std::vector<const Entity*> foes = perceived(world, effort, self, Side::enemies);
  Action action = chase(world, effort, self, foes, roller);
  const Entity* leader = foes.empty() && action.kind == ActionKind::wait ? leader_of(world, self) : nullptr;
  if (leader == nullptr || world.compass().distance(gap(self.box(), leader->box())) <= widest_gap) return action;
  return move_or_wait(step_beside(world, effort, self, leader->box()));
}

bool hunts(Ai ai) { return ai == Ai::chase || ai == Ai::follow; }

Action action_by_steps(Ai ai, const World& world, Effort& effort, const Entity& self, Roller roller) {
  switch (ai) {
    case Ai::wander:
      return wander(world, self, roller);
    case Ai::guard:
      return guard(world, effort, self, roller);
    case Ai::chase:
      if (!self.actor().windups.empty()) break;
      return chase(world, effort, self, perceived(world, effort, self, Side::enemies), roller);
    case Ai::follow:
      if (!self.actor().windups.empty()) break;
      return follow(world, effort, self, roller);
    case Ai::idle:
      break;
  }
  return Action::wait();
}

Action action_of(Ai ai, World& world, Entity& self) {
  Roller roller = world.roller(self);
  const auto decide = [&](const Entity& there) { return action_by_steps(ai, world, world.effort(), there, roller); };
  if (!world.is_a_marcher(self)) return decide(self);
  // One that sees nobody from where it stands stays out of the fight.
  const bool seeks_a_fight = hunts(ai) && self.actor().windups.empty() && !wants_to_flee(self.actor()) &&
                             !perceived(world, world.effort(), self, Side::enemies, 0).empty();
  return act_as_marcher(world, world.effort(), self, roller, seeks_a_fight, decide);
}

// The usual monster. One look serves both its memory and its choice, though each counts as effort.
Action remember_and_chase(World& world, Entity& self) {
  Effort of_look = 0;
  const std::vector<const Entity*> foes = perceived(world, of_look, self, Side::enemies);
  world.effort() += 2 * of_look;
  remember_enemy(world, self, foes);
  return chase(world, world.effort(), self, foes, world.roller(self));
}

}  // namespace

Action monster_action(World& world, Entity& self) {
  const ActorKind& kind = *self.actor().kind;
  const bool chases = kind.ai_script == nullptr && kind.ai == Ai::chase;
  if (chases && world.has_map() && !world.is_a_marcher(self) && self.actor().windups.empty())
    return remember_and_chase(world, self);
  if (kind.ai_script != nullptr || hunts(kind.ai)) remember_enemy(world, self);
  if (kind.ai_script == nullptr) return action_of(kind.ai, world, self);

  const std::variant<Action, Ai> answer = ask_ai_script(world, self);
  if (const Ai* ai = std::get_if<Ai>(&answer)) return action_of(*ai, world, self);
  return std::get<Action>(answer);
}

}  // namespace fray::engine::ai
