#include "fray/engine/turns/cancel_history.hpp"

#include <algorithm>

#include "fray/engine/rules/actions/actions.hpp"
#include "fray/engine/turns/turns.hpp"

namespace fray::engine {
namespace {

// A march showed its team nothing new, but what is in sight may have changed for anyone.
void tell_of_sight(const World& old, World& next) {
  for (const Knowledge& knowledge : next.knowledge) {
    if (knowledge.visible != old.knowledge_of(knowledge.team)->visible)
      next.emit(event::Sighted{knowledge.visible}, only(knowledge.team));
  }
  for (const Entity& entity : next.entities) {
    const Teams before = old.get(entity.id).seen_by;
    if (const Teams lost = before & ~entity.seen_by; lost != 0) next.emit(event::Vanished{{entity.id}}, lost);
    if (const Teams gained = entity.seen_by & ~before; gained != 0)
      next.emit(event::Appeared{{std::make_shared<Entity>(entity)}}, gained);
  }
}

// Its own team must not learn that a rival's sight of it has changed.
Teams audience_of_revision(const Entity& old, const Entity& entity) {
  if (old.seen_by == entity.seen_by && old.followed_by == entity.followed_by) return entity.seen_by;
  Entity unwatched = old;
  unwatched.seen_by = entity.seen_by;
  unwatched.followed_by = entity.followed_by;
  return unwatched == entity ? entity.seen_by & (old.followed_by ^ entity.followed_by) : entity.seen_by;
}

void tell_of_cells(const World& old, World& next) {
  for (const ChangedCell& changed : old.changed_cells) {
    if (const Tile tile = next.terrain[changed.at]; tile != old.terrain[changed.at])
      next.emit(event::TerrainChanged{changed.at, std::string(1, next.pack().tiles.glyph_of(tile))});
  }
  for (const ChangedCell& changed : next.changed_cells) {
    if (!std::ranges::binary_search(old.changed_cells, changed.at, {}, &ChangedCell::at))
      next.emit(event::TerrainChanged{changed.at, changed.glyph});
  }
}

}  // namespace

void CancelHistory::perform(World& world, const Action& action) {
  Entity& entity = world.get(action.actor);
  if (!before_ && !has_given_up_ && can_be_cancelled(world.acting, entity, action)) before_ = snapshot_of(world);
  if (!before_) return take_action(world, entity, action);
  past_.push_back(take_and_remember(world, action));
}

void CancelHistory::cancel(World& world, const Action& cancel) {
  const auto cast = std::ranges::find_if(past_, [&](const PastAction& past) {
    return past.action.actor == cancel.actor && slot_to_cancel(past.action) == cancel.slot;
  });
  World next = *before_;
  next.step.meter = world.step.meter;
  const bool is_of_march = cancel.slot == slot_of_march;
  for (std::size_t team = 0; is_of_march && team < next.knowledge.size(); ++team) {
    // A rival who saw the marcher keeps its number for it.
    next.knowledge[team].aliases = world.knowledge[team].aliases;
    next.knowledge[team].last_alias = world.knowledge[team].last_alias;
  }
  CancelHistory history;
  for (const PastAction& past : past_) {
    if (&past != &*cast) history.perform(next, past.action);
  }
  // The step has only the news of the cancel, not that of playing the actions again.
  world.step.meter.count_calls_of(next.step.meter);
  next.step = std::move(world.step);
  next.effort() += effort_of::actor_turn * std::ssize(past_);
  next.seating() = std::move(world.seating());

  const Entity& caster = world.get(cancel.actor);
  if (is_of_march) {
    next.emit(event::MarchCancelled{{caster.id}}, caster.seen_by);
    tell_of_sight(world, next);
  } else {
    next.emit(event::Cancelled{{caster.id, cancel.slot, ability_of(caster, cancel)}}, caster.seen_by);
  }
  tell_revisions(world, next);
  world = std::move(next);
  *this = std::move(history);
}

void CancelHistory::give_up() {
  *this = {};
  has_given_up_ = true;
}

std::vector<Action> CancelHistory::actions() const {
  std::vector<Action> actions;
  actions.reserve(past_.size());
  for (const PastAction& past : past_) actions.push_back(past.action);
  return actions;
}

std::size_t CancelHistory::bytes() const {
  std::size_t bytes = list_bytes(past_);
  for (const PastAction& past : past_) bytes += list_bytes(past.reached);
  return bytes;
}

void tell_revisions(const World& old, World& next) {
  for (const auto& [name, kind] : next.pack().variables) {
    const VariableValue* before = find_value(old.variables, name);
    const VariableValue* now = find_value(next.variables, name);
    if (before != nullptr && now != nullptr ? *before != *now : before != now)
      next.step.variables_changed = next.step.variables_changed.value_or(0) | audience_of(kind.shown, no_team);
  }
  tell_of_cells(old, next);
  for (const Entity& entity : next.entities) {
    const Entity* before = old.find(entity.id);
    if (before != nullptr && entity == *before) continue;
    next.emit(event::Revised{{std::make_shared<Entity>(entity)}},
              before != nullptr ? audience_of_revision(*before, entity) : entity.seen_by);
  }
}

}  // namespace fray::engine
