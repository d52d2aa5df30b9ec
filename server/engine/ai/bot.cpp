#include "fray/engine/ai/bot.hpp"

#include "fray/engine/ai/dodging.hpp"
#include "fray/engine/ai/exploring.hpp"
#include "fray/engine/ai/footwork.hpp"
#include "fray/engine/ai/gathering.hpp"
#include "fray/engine/ai/marching.hpp"
#include "fray/engine/ai/switching.hpp"
#include "fray/engine/rules/actions/actions.hpp"
#include "fray/engine/rules/actions/aiming.hpp"
#include "fray/engine/rules/actors/belongings.hpp"
#include "fray/engine/space/perception.hpp"

namespace fray::engine::ai {
namespace {

// What does not come back by itself is saved until the actor is badly hurt.
bool is_to_be_saved(const World& world, const Entity& self, const Ability& skill) {
  const Ledger& ledger = self.actor().ledger;
  const auto is_scarce = [&](Count<Resource> part) { return regen_of(world, self, *part.what) == 0; };
  return ledger.hp() > ledger.max_hp() / 2 && std::ranges::any_of(skill.price, is_scarce);
}

Action choose_by_steps(const World& world, Effort& effort, const Entity& self, Roller& roller) {
  const auto foes = perceived(world, effort, self, Side::enemies);
  if (const auto dressing = foes.empty() ? equip(world, effort, self) : std::nullopt) return *dressing;
  if (const auto best = best_action(world, effort, self, foes, roller)) {
    if (const auto other = best->is_free ? std::nullopt : worthwhile_switch(world, effort, self, best->worth, roller))
      return *other;
    // It stays in harm's way only for an action that is worth more than the harm.
    const Step dodge = safest_step(world, effort, self, {}, best->worth);
    return dodge && !best->is_free ? Action::move(*dodge) : best->action;
  }
  if (const auto other = foes.empty() ? std::nullopt : worthwhile_switch(world, effort, self, 0, roller)) return *other;
  const Action action =
      foes.empty() ? explore(world, effort, self, roller) : move_or_wait(manoeuvre(world, effort, self, foes));
  const Step step = safest_step(world, effort, self, action.direction);
  return step == action.direction ? action : move_or_wait(step);
}

}  // namespace

std::optional<Action> answer_prompt(const World& world, Effort& effort, const Entity& self, Roller& roller) {
  if (self.actor().prompts.empty()) return {};
  std::vector<int> wanted = wanted_options(world, effort, self, self.actor().prompts.front());
  std::erase_if(wanted, [&](int option) { return check(world, effort, self, Action::choose(option)).has_value(); });
  if (wanted.empty()) return {};
  if (self.actor().prompts.front().prompt->is_of_reserve)
    return Action::choose(best_replacement(world, effort, self, wanted));
  return Action::choose(wanted[roller.below(static_cast<int>(wanted.size()))]);
}

Action choose_action(const World& world, Effort& effort, const Entity& self, Roller& roller) {
  if (const auto answer = answer_prompt(world, effort, self, roller)) return *answer;
  if (!world.is_a_marcher(self)) return choose_by_steps(world, effort, self, roller);
  return act_as_marcher(world, effort, self, roller, /*seeks_a_fight=*/true,
                        [&](const Entity& there) { return choose_by_steps(world, effort, there, roller); });
}

// It holds a skill that is cooling down too, or the hold would change with every shot.
Action choose_hold(const World& world, Effort& effort, const Entity& self, Roller& roller) {
  const auto foes = perceived(world, effort, self, Side::enemies);
  Action hold{.kind = ActionKind::hold};
  if (world.has_map()) hold.direction = step_to_item(world, effort, self);
  if (!hold.direction)
    hold.direction =
        foes.empty() ? explore(world, effort, self, roller).direction : manoeuvre(world, effort, self, foes);
  if (!foes.empty()) {
    const Cell span = gap(self.box(), foes.front()->box());
    if (shoots_along_lines(self.actor())) hold.aim = world.compass().heading(span);
    if (!hold.direction && world.compass().distance(span) == 1 && self.actor().kind->keep_range == 0)
      hold.direction = heading(span);
  }
  hold.direction = safest_step(world, effort, self, hold.direction);
  for (int slot = 0; slot < std::ssize(self.actor().slots); ++slot) {
    const Ability& skill = *self.actor().slots[slot].skill;
    const auto is_worth_it = [&](const Action& aimed) {
      if (check_use(world, effort, self, skill, aimed)) return false;
      const std::int64_t worth = worth_of_aimed(world, effort, self, skill, aimed, !foes.empty());
      return worth > 0 && !(has_way_to_go(world, self, foes) && would_stall(world, skill, worth));
    };
    if (!is_to_be_saved(world, self, skill) &&
        std::ranges::any_of(ways_to_aim(world, effort, self, skill, Action::cast(slot)), is_worth_it))
      hold.slots.push_back(slot);
  }
  if (hold.slots.empty()) hold.aim.reset();
  return hold;
}

}  // namespace fray::engine::ai
