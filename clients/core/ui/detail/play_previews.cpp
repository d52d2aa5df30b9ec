#include <algorithm>

#include "fray/client/model.hpp"
#include "fray/client/ui/detail/play.hpp"

namespace fray::client::ui::detail {
namespace {

constexpr std::size_t most_cards_previewed = 12;

void add_questions_of_cards(std::vector<Question>& wanted, const Match& match, const protocol::Entity& actor) {
  // Each card shows what it would do.
  for (const Thing& thing : things_of(actor)) {
    if (thing.kind != Thing::Kind::card || is_aimed_at_ground(match, *thing.ability)) continue;
    if (wanted.size() < most_cards_previewed)
      wanted.push_back(question_about(match, actor, thing.action, *thing.ability));
  }
}

}  // namespace

std::optional<Thing> Play::highlighted() const {
  const protocol::Entity* owner = highlight ? find_entity(match().state, highlight->actor) : nullptr;
  if (owner == nullptr) return {};
  const std::vector<Thing> things = things_of(*owner);
  if (highlight->place < 0 || highlight->place >= std::ssize(things)) return {};
  return things[highlight->place];
}

std::optional<protocol::Action> Play::action_pointed_at() const {
  const std::optional<Cell> cell = aim && match().has_map() ? aim->cursor() : pointed_at();
  const protocol::Entity* entity =
      cell ? living_actor_at(match().state, *cell) : find_entity(match().state, aim ? aim->target() : hovered_entity);
  if (has_cursor()) {
    if (std::ranges::count(foes_in_range(), entity) > 0)
      return protocol::Action{.kind = "attack", .target = entity->id};
    if (cell && std::ranges::count(cells_in_reach(), *cell) > 0) return protocol::Action{.kind = "march", .at = cell};
    return {};
  }
  std::optional<protocol::Action> action;
  if (entity != nullptr) action = approach(*entity);
  if (entity == nullptr && cell && terrain_at(match().state, *cell) != Terrain::none) action = approach(*cell);
  // A step shows nothing that the map does not.
  if (action && action->kind == "move") return {};
  return action;
}

std::optional<Question> Play::in_view() const {
  if (actor() == nullptr || !pages.empty() || is_watching()) return {};
  if (match().has_rounds() && !is_due(match().state, actor()->id)) return {};
  std::optional<protocol::Action> action;
  if (aim && !aim->is_look()) {
    action = aim->aimed();
  } else if (const std::optional<Thing> thing = aim ? std::nullopt : highlighted()) {
    const protocol::Entity& owner = *find_entity(match().state, highlight->actor);
    const bool would_cancel = thing->action.slot && can_cancel(match(), owner, *thing->action.slot);
    const bool is_only_carried = thing->kind == Thing::Kind::item && thing->ability->passive;
    if (!match().is_mine(owner) || would_cancel || is_only_carried) return {};
    return question_about(match(), owner, thing->action, *thing->ability);
  } else if (!match().in_real_time()) {
    action = action_pointed_at();
  }
  if (!action) return {};
  return Question{done_by(match(), *actor(), *action)};
}

// They are about the client's own state, so that their answers come while a march is still being shown.
std::vector<Question> Play::questions_ahead() const {
  const Match& live = session.client()->match();
  const protocol::Entity* user = actor() != nullptr ? find_entity(live.state, actor()->id) : nullptr;
  std::vector<Question> questions;
  if (user == nullptr || !(has_cursor() || live.has_rounds())) return questions;
  for (const char* kind : {"march", "attack"}) {
    if (!ways_of(live, user->id, {.kind = kind}).empty())
      questions.push_back({done_by(live, *user, {.kind = kind}), /*every_aim=*/true});
  }
  for (const Thing& thing : things_of(*user)) {
    const bool is_aimed_at_one = thing.kind == Thing::Kind::skill && !is_aimed_at_ground(live, *thing.ability);
    if (is_aimed_at_one && questions.size() < most_cards_previewed && !ways_of(live, user->id, thing.action).empty())
      questions.push_back(question_about(live, *user, thing.action, *thing.ability));
  }
  return questions;
}

void Play::ask_for_previews(bool only_needed) {
  std::vector<Question> wanted;
  if (wish_) wanted.push_back(wish_->question);
  if (aim && !aim->is_look()) wanted.push_back(aim->question());
  const std::optional<Question> shown = in_view();
  // While aiming, another's move or a tick must not blank the screen until the next answer.
  std::vector<Question> kept = wanted;
  if (shown && (aim || match().in_real_time())) kept.push_back(*shown);
  const std::vector<Question> ahead = questions_ahead();
  // Nor must a teammate's move blank the path.
  if (!ahead.empty() && ahead.front().action.kind == "march") kept.push_back(ahead.front());
  session.previews.forget_outdated(match(), kept);
  if (!session.is_linked() || session.awaits_answer()) return;
  if (!only_needed && wants_threats() && !session.pacing.holds_player()) session.threats.refresh(*session.client());
  if (only_needed) wanted.resize(wish_ ? 1 : 0);

  const auto is_covered = [&] {
    return !shown->every_aim && session.previews.reply_to(*shown) == nullptr &&
           session.previews.of(shown->action) != nullptr;
  };
  // What the cursor is on is among these, so it is asked for by itself only if their answers stop short of it.
  if (!only_needed && has_cursor()) wanted.insert(wanted.end(), ahead.begin(), ahead.end());
  if (!only_needed && shown && !is_covered()) wanted.push_back(*shown);
  if (!only_needed && !has_cursor()) wanted.insert(wanted.end(), ahead.begin(), ahead.end());
  if (!only_needed && actor() != nullptr && match().is_my_turn() && pages.empty() && has_hand(*actor())) {
    add_questions_of_cards(wanted, match(), *actor());
  }
  session.previews.ask(*session.client(), wanted);
}

}  // namespace fray::client::ui::detail
