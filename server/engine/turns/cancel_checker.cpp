#include "fray/engine/turns/cancel_checker.hpp"

#include <algorithm>
#include <iterator>

namespace fray::engine {
namespace {

// Each entity points to another of its group, and in the end to the one that names the group.
EntityId group_of(std::map<EntityId, EntityId>& links, EntityId id) {
  for (EntityId* link = &links.try_emplace(id, id).first->second; *link != id; link = &links.at(id)) {
    id = *link = links.at(*link);
  }
  return id;
}

}  // namespace

CancelChecker::CancelChecker(const World& world, const CancelHistory& history, Meter& meter)
    : world_(world), meter_(meter), history_(history.past()) {
  const World* before = history.before();
  if (before == nullptr) return;
  trial_.emplace(*before, *before->acting.seat);
  for (std::size_t place = 0; place < history_.size(); ++place) {
    const Action& action = history_[place].action;
    if (const std::optional<int> slot = slot_to_cancel(action)) casts_.try_emplace({action.actor, *slot}, place);
    if (history_[place].touched_unseen) last_out_of_sight_ = place;
  }
  // Each one that may be taken back costs `legal` a replay of the turn.
  int open_marches = 0;
  for (std::size_t place = history_.size(); place-- > 0 && !world.acting.marched.empty();) {
    const Action& action = history_[place].action;
    const bool is_last = last_of_.try_emplace(action.actor, place).second;
    if (is_last && action.kind == ActionKind::march && ++open_marches <= limits::open_marches)
      first_open_march_ = place;
  }
  for (const Entity& entity : world.entities) {
    if (entity.alive() != before->get(entity.id).alive()) dead_or_revived_.push_back(entity.id);
  }
  form_groups();
}

void CancelChecker::form_groups() {
  if (!std::ranges::all_of(history_, [](const PastAction& past) { return past.is_walk || past.is_local; })) return;
  for (const PastAction& past : history_) {
    if (past.is_walk) continue;
    const EntityId group = group_of(group_of_entity_, past.reached.front());
    for (const EntityId id : past.reached) group_of_entity_.at(group_of(group_of_entity_, id)) = group;
  }
  for (std::size_t place = 0; place < history_.size(); ++place) {
    const PastAction& past = history_[place];
    (past.is_walk ? walks_ : groups_[group_of(group_of_entity_, past.reached.front())]).push_back(place);
  }
}

Verdict CancelChecker::check(const Action& cancel) {
  const auto found = casts_.find({cancel.actor, cancel.slot});
  const bool is_of_march = cancel.slot == slot_of_march;
  if (found == casts_.end() || !history_[found->second].is_cancellable)
    return is_of_march ? refusals::final_march : refusals::not_cancellable;
  const std::size_t cast = found->second;
  if (is_of_march && last_of_.at(cancel.actor) != cast) return refusals::acted_since;
  if (is_of_march && cast < first_open_march_) return refusals::march_too_old;
  if (history_[cast].reveals_something) return is_of_march ? refusals::final_march : refusals::reveals_something;
  // Whether it would do the same without the cast depends on what is there.
  if (world_.rules().cancels_by_knowledge && last_out_of_sight_ > cast) return refusals::later_out_of_sight;
  if (groups_.size() > 1) {
    if (const std::optional<Verdict> verdict = replay_group(cast)) return *verdict;
  }

  World& trial = trial_->start(meter_);
  Verdict refusal = replay_all(trial, cast);
  if (refusal) meter_.count_calls_of(trial.step.meter);
  return refusal && is_of_march ? refusals::march_relied_on : refusal;
}

std::optional<Verdict> CancelChecker::replay_group(std::size_t cast) {
  const EntityId group = group_of(group_of_entity_, history_[cast].reached.front());
  const auto is_in_group = [&](EntityId id) { return group_of(group_of_entity_, id) == group; };
  Places places;
  std::ranges::merge(groups_.at(group), walks_, std::back_inserter(places));
  World& trial = trial_->start(meter_);
  for (const std::size_t place : places) {
    if (place == cast) continue;
    const PastAction& past = history_[place];
    if (Verdict refusal = check_before_replay(trial, trial.acting, past.action)) return refusal;
    const ActionResult result = take_and_observe(trial, past.action);
    if (!past.is_walk && !(result.is_local && std::ranges::all_of(result.reached, is_in_group))) return std::nullopt;
    if (Verdict refusal = check_after_replay(trial, past, result)) return refusal;
  }
  return std::make_optional<Verdict>();
}

Verdict CancelChecker::replay_all(World& trial, std::size_t cast) const {
  for (const PastAction& past : history_) {
    if (&past == &history_[cast]) continue;
    if (Verdict refusal = check_before_replay(trial, trial.acting, past.action)) return refusal;
    if (Verdict refusal = check_after_replay(trial, past, take_and_observe(trial, past.action))) return refusal;
  }
  const auto differs = [&](EntityId id) { return std::as_const(trial).get(id).alive() != world_.get(id).alive(); };
  if (std::ranges::any_of(dead_or_revived_, differs) ||
      std::ranges::any_of(trial.step.edits->distinct_from(0), differs, &Edits::OfEntity::id)) {
    return refusals::changes_who_lives;
  }
  return {};
}

}  // namespace fray::engine
