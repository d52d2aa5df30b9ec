#include "fray/engine/turns/answers.hpp"

#include <utility>
#include <vector>

#include "fray/engine/rules/actions/actions.hpp"
#include "fray/engine/turns/choices.hpp"
#include "fray/engine/turns/turn_mode.hpp"
#include "fray/engine/turns/turns.hpp"

namespace fray::engine {
namespace {

void play_answer(World& world, History& history, const Action& action) {
  reach_in_from_outside(world, history, std::as_const(world).get(action.actor),
                        [&] { perform(world, world.get(action.actor), action); });
}

void play_sealed_answers(World& world, History& history) {
  std::vector<Action> answers;
  for (int number = 0; number < std::ssize(world.seats); ++number) {
    const auto seat = static_cast<Seat>(number);
    if (!world[seat].answer) continue;
    answers.push_back(*std::exchange(world[seat].answer, {}));
    tell_of_choices(world, seat);
  }
  for (const Action& action : answers) {
    const Entity* asked = one_to_answer(world, *world.get(action.actor).seat);
    // One that an earlier answer has made impossible is asked for again.
    if (asked != nullptr && !check_answer(world, world.effort(), *asked, action)) play_answer(world, history, action);
  }
}

void drop_prompts_without_answers(World& world, History& history, Seat seat) {
  while (const Entity* asked = one_to_answer(world, seat)) {
    if (first_answer(world, world.effort(), *asked)) return;
    make_casts_final(world, history);
    std::vector<OpenPrompt>& prompts = world.get(asked->id).actor().prompts;
    prompts.erase(prompts.begin());
    world.note(*asked, aspect::prompt);
  }
}

}  // namespace

Verdict check_answer(const World& world, Effort& effort, const Entity& asked, const Action& action) {
  if (action.kind != ActionKind::choose || (action.actor != EntityId::none && action.actor != asked.id))
    return illegal("you must answer the prompt first");
  return check(world, effort, asked, action);
}

std::optional<Action> first_answer(const World& world, Effort& effort, const Entity& asked) {
  for (int option = 0; option < asked.actor().prompts.front().size(); ++option) {
    if (!check(world, effort, asked, Action::choose(option))) return Action::choose(option);
  }
  return {};
}

void answer(World& world, History& history, Seat seat, Action action) {
  action.actor = one_to_answer(world, seat)->id;
  if (!world.seals_choices()) {
    end_open_turn(world, seat);
    return play_answer(world, history, action);
  }
  world[seat].answer = std::move(action);
  tell_of_choices(world, seat);
  end_open_turn(world, seat);
}

void settle_prompts(World& world, History& history) {
  const auto drop_the_impossible = [&] {
    each_seat(seats_that_must_answer(world), [&](Seat seat) { drop_prompts_without_answers(world, history, seat); });
  };
  drop_the_impossible();
  bool are_all_in = world.seals_choices();
  each_seat(seats_that_must_answer(world), [&](Seat seat) { are_all_in &= world[seat].answer.has_value(); });
  if (!are_all_in) return;
  play_sealed_answers(world, history);
  drop_the_impossible();
}

}  // namespace fray::engine
