#include "fray/bots/pack_scripts.hpp"

#include <algorithm>

#include "fray/engine/model/script.hpp"
#include "fray/engine/turns/orders.hpp"

namespace fray::bots {
namespace {

using namespace engine;

ScriptResult ask(const Script& script, const ScriptCall& call, ScriptLog& log) {
  ScriptResult result = script.run(call);
  if (!result.requests.empty()) {
    result.answer = {};
    // A monster's AI may do so, and is then only of no use to a bot.
    if (call.role != Role::ai)
      result.error = script.name + ": a bot's script only answers, so it cannot call fray.apply, fray.set or fray.emit";
  }
  ScriptLog own{.printed = std::move(result.printed)};
  if (result.error) {
    result.answer = {};
    own.errors.push_back(*result.error);
  }
  log.add(std::move(own));
  return result;
}

// As for a monster, no answer is a wait, and so is a name that asks for no fight.
std::optional<Action> action_of_ai(const Battle& guess, Seat seat, const ScriptResult& result) {
  if (result.error || !result.requests.empty()) return {};
  const Ai* ai = std::get_if<Ai>(&result.answer);
  if (ai == nullptr || *ai == Ai::idle) return Action::wait();
  return in_true_ids(guess.world(), seat, guess.bot_command(seat).value().action);
}

}  // namespace

void ScriptLog::add(ScriptLog other) {
  for (std::string& line : other.printed) add_printed(printed, std::move(line));
  for (std::string& error : other.errors) {
    if (std::ranges::count(errors, error) == 0) add_printed(errors, std::move(error));
  }
}

std::optional<Action> action_of_pack(const Battle& guess, Seat seat, ScriptLog& log) {
  const World& world = guess.world();
  const OpenTurn* turn = guess.turn_of(seat);
  if (turn == nullptr) return {};
  const Entity& self = world.get(turn->actor);
  const Role role = world.scenario().bot_script != nullptr ? Role::bot : Role::ai;
  const Script* script = role == Role::bot ? world.scenario().bot_script : self.actor().kind->ai_script;
  // A monster is never offered a choice, so its script knows of none.
  if (script == nullptr || (role == Role::ai && !self.actor().prompts.empty())) return {};

  Effort effort = 0;
  // Each choice of a turn has rolls of its own.
  std::int64_t draws = (world[seat].free_actions + std::int64_t{1} + (std::ssize(turn->actors) << 16)) << 24;
  const ScriptResult result = ask(*script,
                                  {.role = role,
                                   .world = &world,
                                   .effort = &effort,
                                   .self = &self,
                                   .battle = &guess,
                                   .roller = {world.setup.key, stream::bot(seat), draws},
                                   .budget = limits::script_work,
                                   .team = self.team},
                                  log);
  const Action* answered = std::get_if<Action>(&result.answer);
  std::optional<Action> action;
  if (answered != nullptr || role == Role::ai)
    action = answered != nullptr ? *answered : action_of_ai(guess, seat, result);
  if (!action) return {};
  action = in_team_ids(world, seat, std::move(*action));
  const Verdict refusal = guess.check(Command{seat, *action});
  if (refusal && role == Role::bot)
    log.add({.errors = {script->name + " chose an action that is refused: " + std::string(refusal->reason)}});
  return refusal ? std::nullopt : action;
}

std::optional<int> judgement_of_pack(const World& guess, Team team, int usual, ScriptLog& log) {
  Effort effort = 0;
  std::int64_t draws = 0;
  const ScriptResult result = ask(*guess.scenario().judge_script,
                                  {.role = Role::judge,
                                   .world = &guess,
                                   .effort = &effort,
                                   .judgement = usual,
                                   .roller = {guess.setup.key, stream::match, draws},
                                   .budget = limits::condition_work,
                                   .team = team},
                                  log);
  const int* judgement = std::get_if<int>(&result.answer);
  return judgement != nullptr ? std::optional(*judgement) : std::nullopt;
}

}  // namespace fray::bots
