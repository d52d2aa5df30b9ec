#include "fray/engine/ai/ai.hpp"
#include "fray/engine/ai/footwork.hpp"
#include "fray/engine/ai/perception.hpp"

namespace fray::engine::ai {

// Hunts what it sees or last saw, and flees when it is badly hurt. Cornered, it fights.
Action chase(const World& world, const Entity& self, Roller roller) {
  const Actor& actor = self.actor();
  if (!actor.windups.empty()) return Action::wait();
  const auto foes = perceived(world, self, Side::enemies);
  const bool is_afraid =
      actor.ledger.hp() * std::int64_t{100} < std::int64_t{actor.kind->flee_below} * actor.ledger.max_hp();
  if (is_afraid) {
    if (const auto cure = best_deed(world, self, {}, roller)) return cure->action;
    if (const auto direction = step_away(world, self, foes)) return Action::move(*direction);
  }
  if (const auto deed = best_deed(world, self, foes, roller)) {
    const bool would_rather_shoot = deed->action.kind == ActionKind::attack && actor.kind->keep_range > 0;
    const auto retreat = would_rather_shoot ? step_away(world, self, foes) : std::nullopt;
    return retreat ? Action::move(*retreat) : deed->action;
  }
  if (is_afraid) return Action::wait();
  if (!foes.empty()) return move_or_wait(manoeuvre(world, self, foes));
  return move_or_wait(step_after_quarry(world, self));
}

}  // namespace fray::engine::ai
