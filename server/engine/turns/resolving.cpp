#include "fray/engine/turns/resolving.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <tuple>

#include "fray/engine/model/stats.hpp"
#include "fray/engine/rules/actions/actions.hpp"
#include "fray/engine/rules/life_cycle.hpp"
#include "fray/engine/rules/outcome.hpp"
#include "fray/engine/rules/rounds.hpp"
#include "fray/engine/turns/answers.hpp"
#include "fray/engine/turns/choices.hpp"
#include "fray/engine/turns/turns.hpp"

namespace fray::engine {
namespace {

struct Choice {
  Action action;
  // Its actor's first, as the round began to resolve.
  const Prompt* prompt = nullptr;
  int priority = 0;
};

const Prompt* first_prompt(const Entity& entity) {
  return entity.actor().prompts.empty() ? nullptr : entity.actor().prompts.front().prompt;
}

Choice choice_of(const Entity& entity, const Action& action) {
  const bool is_used = action.kind == ActionKind::cast || action.kind == ActionKind::use;
  const Ability* ability = is_used ? ability_of(entity, action) : nullptr;
  return {action, first_prompt(entity), ability != nullptr ? ability->priority : 0};
}

// After a free cast it is asked again, with that slot taken.
void add_choices_of_monster(World& world, Entity& entity, std::vector<Choice>& choices) {
  std::vector<int> slots;
  while (world.acting.awaits(entity.id)) {
    world.usage = {};
    Action action = choice_of_monster(world, entity, static_cast<int>(slots.size()));
    if (!world.acting.awaits(entity.id)) break;
    action.actor = entity.id;
    choices.push_back(choice_of(entity, action));
    if (action.kind != ActionKind::cast || cost_of(world, entity, action) > 0) break;
    entity.actor().slots[slots.emplace_back(action.slot)].active = true;
  }
  for (const int slot : slots) entity.actor().slots[slot].active = false;
}

std::vector<Choice> gather_choices(World& world) {
  std::vector<Choice> choices;
  for (const EntityId id : std::vector(world.acting.waiting)) {
    if (Entity& entity = world.get(id); !entity.seat) add_choices_of_monster(world, entity, choices);
  }
  each_seat(seats_in_turn(world), [&](Seat seat) {
    for (const SealedChoice& choice : world[seat].choices) {
      if (choice.action.kind != ActionKind::end_turn)
        choices.push_back(choice_of(world.get(choice.action.actor), choice.action));
    }
  });
  return choices;
}

// Every member draws a lot, so that what was chosen shifts no later roll.
void put_in_order(World& world, std::vector<Choice>& choices) {
  // An actor's own choices keep their order, so a free action goes as early as what it was chosen for.
  std::map<EntityId, int> highest;
  for (Choice& choice : std::views::reverse(choices)) {
    int& later = highest.try_emplace(choice.action.actor, choice.priority).first->second;
    choice.priority = later = std::max(later, choice.priority);
  }
  std::map<EntityId, int> lots;
  Entity none = nobody();
  for (const EntityId id : world.acting.members) lots[id] = world.roller(none).below(limits::endless);
  const auto rank = [&](const Choice& choice) {
    const Entity& entity = std::as_const(world).get(choice.action.actor);
    return std::tuple(-choice.priority, -entity.pace.speed, lots.at(entity.id), entity.id);
  };
  std::ranges::stable_sort(choices, {}, rank);
}

// Who has come onto the field for whom in this round.
class Replacements {
 public:
  // One who leaves and one of the same side who comes, in one action, are a pair.
  void note(const World& world, std::span<const AddressedEvent> events) {
    std::vector<const Entity*> newcomers;
    for (const AddressedEvent& addressed : events) {
      if (const auto* deployed = std::get_if<event::Deployed>(&addressed.event))
        newcomers.push_back(&world.get(deployed->id));
    }
    for (const AddressedEvent& addressed : events) {
      const auto* reserved = std::get_if<event::Reserved>(&addressed.event);
      if (reserved == nullptr) continue;
      const Entity& leaver = world.get(reserved->id);
      const auto newcomer = std::ranges::find_if(
          newcomers, [&](const Entity* other) { return other->team == leaver.team && other->seat == leaver.seat; });
      if (newcomer == newcomers.end()) continue;
      for (auto& [old, present] : present_) present = present == leaver.id ? (*newcomer)->id : present;
      present_[leaver.id] = (*newcomer)->id;
      newcomers.erase(newcomer);
    }
  }

  void redirect(const World& world, const Entity& entity, Action& action) const {
    const auto found = present_.find(action.target);
    if (found == present_.end() || !world.get(action.target).in_reserve()) return;
    const Ability* ability = ability_of(entity, action);
    if (ability == nullptr || ability->target != Targeting::reserve) action.target = found->second;
  }

 private:
  std::map<EntityId, EntityId> present_;
};

Verdict check_chosen(World& world, const Entity& entity, const Choice& choice) {
  const Action& action = choice.action;
  if (entity.in_reserve()) return illegal("it has left the field");
  if (bears(entity.actor(), &StatusKind::stun)) return illegal("it cannot act");
  if (action.kind == ActionKind::choose && first_prompt(entity) != choice.prompt)
    return illegal("another prompt came first");
  return check(world, world.effort(), entity, action);
}

void play_choice(World& world, Replacements& replacements, Choice& choice) {
  Action& action = choice.action;
  Entity& entity = world.get(action.actor);
  replacements.redirect(world, entity, action);
  // An item that lay before it may have gone.
  if (action.index && item_of(entity, action) == nullptr) action.index.reset();
  world.usage = {};
  if (const Verdict refusal = check_chosen(world, entity, choice)) {
    if (action.kind != ActionKind::wait)
      world.emit(event::ChoiceDropped{entity.id, {std::string(refusal->reason), only(entity.team)}}, entity.seen_by);
    return;
  }
  const std::size_t told = world.step.events.size();
  take_action(world, entity, action);
  replacements.note(world, std::span(world.step.events).subspan(told));
  // What it summoned or placed is there for the rest of the round.
  if (!world.arriving.empty()) join_at_once(world, EntityId::none);
}

}  // namespace

void resolve_round(World& world, History& history) {
  // A prompt that cannot be answered keeps no team in play.
  const auto is_decided = [&] {
    settle_prompts(world, history);
    return decided_outcome(world).has_value();
  };
  const Seats seats = seats_in_turn(world);
  each_seat(seats, [&](Seat seat) { end_open_turn(world, seat); });
  std::vector<Choice> choices;
  if (!decided_outcome(world)) {
    world.emit(event::Resolving{});
    choices = gather_choices(world);
    put_in_order(world, choices);
  }
  each_seat(seats, [&](Seat seat) { unseal_all(world, seat); });
  Replacements replacements;
  for (auto choice = choices.begin(); choice != choices.end() && !is_decided(); ++choice)
    play_choice(world, replacements, *choice);
  world.usage = {};
  settle_prompts(world, history);
  close_turn(world);
  if (!is_decided()) end_round(world);
}

}  // namespace fray::engine
