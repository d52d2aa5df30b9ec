#include "fray/engine/ai/bot.hpp"

#include "fray/engine/actions/aiming.hpp"
#include "fray/engine/actions/handling.hpp"
#include "fray/engine/ai/exploring.hpp"
#include "fray/engine/ai/footwork.hpp"
#include "fray/engine/ai/perception.hpp"
#include "fray/engine/turns/orders.hpp"

namespace fray::engine::ai {
namespace {

// Far more than one choice draws, so that no two choices share a roll.
constexpr std::int64_t draws_per_choice = 64;

std::optional<Action> answer_prompt(const World& world, const Entity& self, Roller& roller) {
  if (self.actor().offers.empty()) return {};
  const Prompt& prompt = *self.actor().offers.front().prompt;
  std::vector<int> wanted;
  for (int option = 0; option < std::ssize(prompt.options); ++option) {
    if (check_choice(self.actor(), option)) continue;
    const Use use = on_self(self, Cause::choice, &prompt);
    if (!prompt.shop || worth_of(world, prompt.options[option].effects, use, false) > 0) wanted.push_back(option);
  }
  if (wanted.empty()) return {};
  return Action::choose(wanted[roller.below(static_cast<int>(wanted.size()))]);
}

Action choose_action(const World& world, const Entity& self, Roller& roller) {
  if (const auto answer = answer_prompt(world, self, roller)) return *answer;
  if (!self.actor().windups.empty()) return Action::wait();
  const auto foes = perceived(world, self, Side::enemies);
  if (const auto deed = best_deed(world, self, foes, roller)) return *deed;
  if (foes.empty()) return explore(world, self, roller);
  return move_or_wait(manoeuvre(world, self, foes));
}

// It holds a skill that is cooling down too, or the hold would change with every shot.
Action choose_hold(const World& world, const Entity& self, Roller& roller) {
  const auto foes = perceived(world, self, Side::enemies);
  Action hold{.kind = ActionKind::hold};
  hold.direction = foes.empty() ? explore(world, self, roller).direction : manoeuvre(world, self, foes);
  if (!foes.empty()) {
    const Cell span = gap(self.box(), foes.front()->box());
    hold.aim = heading(span);
    if (!hold.direction && steps(span) == 1) hold.direction = hold.aim;
  }
  for (int slot = 0; slot < std::ssize(self.actor().slots); ++slot) {
    const Ability& skill = *self.actor().slots[slot].skill;
    const auto is_worth_it = [&](const Action& aimed) {
      return !check_aim(world, self, skill, aimed) && worth_of_aimed(world, self, skill, aimed, !foes.empty()) > 0;
    };
    if (std::ranges::any_of(ways_to_aim(world, self, skill, Action::cast(slot)), is_worth_it))
      hold.slots.push_back(slot);
  }
  if (hold.slots.empty()) hold.aim.reset();
  return hold;
}

std::optional<Command> in_real_time(const World& world, Seat seat, Roller& roller) {
  const SeatState& state = world[seat];
  const auto id = std::ranges::find_if(state.actors, [&](EntityId actor) { return world.get(actor).alive(); });
  if (id == state.actors.end() || !state.queue.empty()) return {};
  const Entity& self = world.get(*id);
  if (const auto answer = answer_prompt(world, self, roller)) return Command{seat, *answer, true, true};
  const Action hold = choose_hold(world, self, roller);
  if (hold == state.held.value_or(Action{.kind = ActionKind::hold})) return {};
  return Command{seat, hold, false, true};
}

}  // namespace

std::optional<Command> bot_command(const World& world, const SeatTurn& turn, Seat seat) {
  if (world.status != Status::running || world.cut_off || !world[seat].in_play()) return {};
  const std::int64_t choice =
      (((world.tick * limits::seats) + std::ssize(world.acting.waiting)) * limits::free_actions_per_turn) +
      turn.free_actions;
  std::int64_t draws = choice * draws_per_choice;
  Roller roller(world.setup.key, stream::bot(seat), draws);
  if (world.in_real_time()) return in_real_time(world, seat, roller);
  if (!world.turn || world.turn->seat != seat) return {};
  Action action = choose_action(world, world.get(world.turn->actor), roller);
  const bool has_dawdled = turn.free_actions >= limits::free_actions_per_ai_turn * std::ssize(world.acting.members);
  if (has_dawdled || turn.check_with_scripts(world, action)) action = Action::wait();
  return Command{seat, action, false, true};
}

}  // namespace fray::engine::ai
