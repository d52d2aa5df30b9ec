#include "fray/engine/turns/bot_command.hpp"

#include <algorithm>

#include "fray/engine/ai/bot.hpp"
#include "fray/engine/rules/actions/actions.hpp"
#include "fray/engine/turns/choices.hpp"
#include "fray/engine/turns/turn_checker.hpp"

namespace fray::engine {
namespace {

// Far more than one choice draws, so that no two choices share a roll.
constexpr std::int64_t draws_per_choice = 64;

// A pack may not let it wait.
Action passing(const World& world, const Entity& self) {
  Effort effort = 0;
  return check(world, effort, self, Action::wait()) ? Action{.kind = ActionKind::end_turn} : Action::wait();
}

// Only running a skill's script shows that it refuses. The bot then chooses again, as if that skill were cooling down.
Action accepted_action(const World& world, const History& history, Effort& effort, const Entity& self, Roller& roller) {
  constexpr int most_tries = 3;
  Meter meter;
  TurnChecker checker(world, history, meter, *self.seat);
  std::optional<Entity> cooling = after_its_choices(world, self);
  for (int tries = 0; tries < most_tries; ++tries) {
    Action action = ai::choose_action(world, effort, cooling ? *cooling : self, roller);
    Action named = action;
    named.actor = self.id;
    if (!checker.check_with_scripts(named)) return action;
    if (action.kind != ActionKind::cast) break;
    if (!cooling) cooling = self;
    cooling->actor().slots.at(action.slot).cooldown = 1;
  }
  return passing(world, self);
}

// A leader who marches goes last, when it can see what the others have made of the field.
const Entity& next_to_act(const World& world, const OpenTurn& turn) {
  const auto first = std::ranges::find_if(
      turn.actors, [&](EntityId id) { return !world.get(id).actor().vital || !world.is_a_marcher(world.get(id)); });
  return world.get(first != turn.actors.end() ? *first : turn.actor);
}

std::optional<Command> in_real_time(const World& world, Seat seat, Roller& roller) {
  const SeatState& state = world[seat];
  const auto id = std::ranges::find_if(state.actors, [&](EntityId actor) { return world.get(actor).alive(); });
  if (id == state.actors.end() || !state.queue.empty()) return {};
  const Entity& self = world.get(*id);
  Effort effort = 0;
  if (const auto answer = ai::answer_prompt(world, effort, self, roller)) return Command{seat, *answer, true, true};
  const Action hold = ai::choose_hold(world, effort, self, roller);
  if (hold == state.held.value_or(Action{.kind = ActionKind::hold})) return {};
  return Command{seat, hold, false, true};
}

}  // namespace

std::optional<Command> command_of_bot(const World& world, const History& history, Effort& effort, Seat seat) {
  if (world.phase != Phase::running || world.cut_off || !world[seat].in_play()) return {};
  const Acting& turn = world.acting_of(seat);
  // In a simultaneous round all go on waiting as they choose, and an answer is outside the turn.
  const std::int64_t stage = std::ssize(turn.waiting) + std::ssize(world[seat].choices) +
                             (one_to_answer(world, seat) != nullptr ? limits::seats / 2 : 0);
  const std::int64_t choice =
      (((world.tick_of(seat) * limits::seats) + stage) * limits::free_actions_per_turn) + world[seat].free_actions;
  std::int64_t draws = choice * draws_per_choice;
  Roller roller(world.setup.key, stream::bot(seat), draws);
  const OpenTurn* open = world.turn_of(seat);
  if (open != nullptr && open->is_required) {
    return Command{seat, ai::answer_prompt(world, effort, world.get(open->actor), roller).value(), false, true};
  }
  if (world.in_real_time()) return in_real_time(world, seat, roller);
  if (open == nullptr) return {};
  const bool has_dawdled = world[seat].free_actions >= limits::free_actions_per_ai_turn * std::ssize(turn.members);
  const Entity& self = next_to_act(world, *open);
  Action action = has_dawdled ? passing(world, self) : accepted_action(world, history, effort, self, roller);
  if (self.id != open->actor) action.actor = self.id;
  return Command{seat, std::move(action), false, true};
}

}  // namespace fray::engine
