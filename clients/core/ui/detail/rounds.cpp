#include "fray/client/ui/detail/rounds.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "fray/client/model.hpp"
#include "fray/client/ui/detail/company.hpp"
#include "fray/client/ui/detail/things.hpp"

namespace fray::client::ui::detail {

using protocol::Action;
using protocol::Entity;

Sentence phase_title(const Match& match, const std::string& team) {
  if (match.state.team.empty()) return {"Phase of team " + team, Tone::notice};
  return team == match.state.team ? Sentence{"Your phase", Tone::good} : Sentence{"Enemy phase", Tone::bad};
}

Sentence round_line(const Session& session) {
  const Match& match = session.match();
  if (!match.has_rounds() || match.state.status != "running" || match.paused) return {};
  if (session.pacing.is_resolving()) return {"The round plays out", Tone::notice};
  const bool can_act = match.is_my_turn() && !session.pacing.holds_player();
  if (can_act || !match.in_phases() || match.state.phase.empty()) return {};
  const std::vector<int> awaited = awaited_seats(match);
  if (match.state.phase != match.state.team || awaited.empty()) return phase_title(match, match.state.phase);
  return {"Waiting for " + names_of_seats(match, awaited)};
}

std::string round_text(const Match& match) {
  if (!match.has_rounds() || match.state.round == 0) return {};
  const std::size_t left = match.in_phases() ? yet_to_act(match).size() : 0;
  return joined({fmt::format("Round {}", match.state.round), left > 0 ? fmt::format("{} to act", left) : ""}, " · ");
}

bool is_done(const Match& match, const Entity& actor) {
  const protocol::State& state = match.state;
  if (!actor.alive || actor.reserve || !actor.seat || state.status != "running" || is_due(state, actor.id))
    return false;
  // Between turns nobody is waited for, whether they have acted or not.
  if (!state.turn) return false;
  if (match.is_simultaneous()) {
    const auto is_its = [&](const Action& choice) { return choice.actor == actor.id || choice.kind == "end_turn"; };
    return match.is_mine(actor) && match.my_orders() != nullptr &&
           std::ranges::any_of(match.my_orders()->choices, is_its);
  }
  // Under fog, another team's turn does not say whom it waits for.
  const bool is_told = !state.fog || state.team.empty() || actor.team == state.team;
  return match.in_phases() && actor.team == state.phase && is_told && match.control_of(*actor.seat) != "bot";
}

std::vector<const Entity*> yet_to_act(const Match& match) {
  std::vector<const Entity*> actors;
  for (const Entity& entity : match.state.entities) {
    if (match.is_mine(entity) && is_due(match.state, entity.id)) actors.push_back(&entity);
  }
  return actors;
}

std::vector<Action> sealed_choices(const Session& session) {
  const protocol::Orders* orders = session.match().my_orders();
  return orders == nullptr || session.pacing.is_resolving() ? std::vector<Action>() : orders->choices;
}

std::string choice_text(const Match& match, const Action& choice) {
  const Entity* actor = choice.actor ? find_entity(match.state, *choice.actor) : match.my_actor();
  if (actor == nullptr) return action_text(match, choice);
  const int option = choice.option.value_or(-1);
  if (!actor->prompts.empty() && option >= 0 && option < std::ssize(actor->prompts.front().options))
    return capitalised(actor->prompts.front().options[option].title);
  const int slot = choice.slot.value_or(-1);
  const bool is_skill = slot >= 0 && slot < std::ssize(actor->skills);
  std::string text = is_skill ? capitalised(actor->skills[slot].title) : action_text(match, choice);
  const Entity* target = find_entity(match.state, choice.target.value_or(0));
  if (target == nullptr || target == actor) return text;
  return text + (target->reserve ? " to " : " on ") + label_of(match, *target);
}

Sentence choice_note(const Session& session, int seat) {
  const Match& match = session.match();
  if (!match.is_simultaneous() || !match.state.turn || match.seat == seat) return {};
  if (match.has_open_turn(seat)) return {"choosing"};
  // A required prompt is put only to some seats.
  const Entity* hero = match.hero_of(seat);
  const bool was_asked = match.must_answer_for() == nullptr && hero != nullptr && hero->alive &&
                         (match.is_my_turn() || !sealed_choices(session).empty());
  return was_asked ? Sentence{"has chosen", Tone::good} : Sentence{};
}

}  // namespace fray::client::ui::detail
