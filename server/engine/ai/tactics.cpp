#include "fray/engine/ai/tactics.hpp"

#include "fray/engine/actions/actions.hpp"
#include "fray/engine/actions/aiming.hpp"
#include "fray/engine/actions/casting.hpp"
#include "fray/engine/actors/damage.hpp"
#include "fray/engine/ai/perception.hpp"

namespace fray::engine::ai {
namespace {

constexpr std::size_t most_aims = 8;

struct Plan {
  Action action;
  bool is_free = false;
  std::int64_t worth = 0;
};

std::vector<const Entity*> fallen_allies(const World& world, const Entity& self) {
  std::vector<const Entity*> fallen;
  for (const Entity& other : world.entities) {
    if (other.is_actor() && !other.alive() && !hostile(self, other)) fallen.push_back(&other);
  }
  return fallen;
}

std::vector<const Entity*> meant_for(const World& world, const Entity& self, const Ability& ability) {
  const Targeting targeting = targeting_of(world, ability);
  if (targeting == Targeting::corpse) return fallen_allies(world, self);
  const bool helps = targeting == Targeting::ally || (targeting == Targeting::cell && ability.affects == Side::allies);
  return perceived(world, self, helps ? Side::allies : Side::enemies);
}

// A blow that does nothing is still worth more than standing by.
std::int64_t worth_of_blow(const World& world, const Entity& self, const Entity& foe) {
  const ActorKind& kind = *self.actor().kind;
  const Hp damage = mitigated(world.pack(), foe, kind.attack_type, kind.attack.mean({self, foe}));
  return std::max(damage >= foe.actor().ledger.hp() ? std::int64_t{2} * foe.actor().ledger.hp() : damage,
                  std::int64_t{1});
}

void add_plans(const World& world, const Entity& self, const Ability& ability, const Action& action, bool in_combat,
               std::vector<Plan>& plans) {
  for (Action& aimed : ways_to_aim(world, self, ability, action)) {
    if (check_aim(world, self, ability, aimed)) continue;
    const std::int64_t worth = worth_of_aimed(world, self, ability, aimed, in_combat);
    if (worth > 0) plans.push_back({std::move(aimed), ability.cost == 0, worth});
  }
}

}  // namespace

std::vector<Action> ways_to_aim(const World& world, const Entity& self, const Ability& ability, Action action) {
  const Targeting targeting = targeting_of(world, ability);
  if (targeting == Targeting::self) return {action};
  std::vector<Action> ways;
  if (targeting == Targeting::direction) {
    for (const Direction direction : directions) {
      action.direction = direction;
      ways.push_back(action);
    }
    return ways;
  }
  for (const Entity* other : meant_for(world, self, ability)) {
    if (ways.size() == most_aims) break;
    if (targeting == Targeting::cell) {
      action.at = other->box().closest_to(self.at);
    } else {
      action.target = other->id;
    }
    ways.push_back(action);
  }
  return ways;
}

std::int64_t worth_of_aimed(const World& world, const Entity& self, const Ability& ability, const Action& action,
                            bool in_combat) {
  return worth_of(world, ability.effects, use_of(world, self, ability, aim_of(world, self, ability, action)),
                  in_combat);
}

std::optional<Action> best_deed(const World& world, const Entity& self, Foes foes, Roller& roller) {
  const Actor& actor = self.actor();
  std::vector<Plan> plans;
  for (const Entity* foe : foes.first(std::min(foes.size(), most_aims))) {
    const Action attack = Action::attack(foe->id);
    if (!check(world, self, attack)) plans.push_back({attack, false, worth_of_blow(world, self, *foe)});
  }
  for (int slot = 0; slot < std::ssize(actor.slots); ++slot) {
    if (!check_slot(actor, slot))
      add_plans(world, self, *actor.slots[slot].skill, Action::cast(slot), !foes.empty(), plans);
  }
  for (const auto& [item, count] : actor.items)
    add_plans(world, self, *item, Action::use(item->name), !foes.empty(), plans);
  if (plans.empty()) return {};
  const auto rank = [](const Plan& plan) { return std::pair(plan.is_free, plan.worth); };
  const auto best = rank(*std::ranges::max_element(plans, {}, rank));
  std::erase_if(plans, [&](const Plan& plan) { return rank(plan) != best; });
  return plans[plans.size() == 1 ? 0 : roller.below(static_cast<int>(plans.size()))].action;
}

}  // namespace fray::engine::ai
