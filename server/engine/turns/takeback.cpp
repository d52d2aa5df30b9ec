#include "fray/engine/turns/takeback.hpp"

#include "fray/engine/actions/actions.hpp"
#include "fray/engine/encoder.hpp"
#include "fray/engine/turns/turns.hpp"

namespace fray::engine {
namespace {

constexpr Refusal changes_who_lives = no_cancel("cancelling would change who is alive");
constexpr Refusal relied_on = no_cancel("a later action relied on that skill");

std::int64_t draws_in(const World& world) {
  std::int64_t draws = 0;
  for (const Entity& entity : world.entities) draws += entity.draws;
  return draws;
}

bool changes_sight(const Told& told) { return is_of_sight(told.event); }

// Amounts applied are left out: a cancel is meant to change those.
std::uint64_t trace_of(const World& world, std::span<const Told> events, std::int64_t draws) {
  Encoder encode(world.scenario());
  encode(draws);
  for (const auto& [event, audience] : events) {
    if (const auto* hp = std::get_if<event::HpChanged>(&event)) {
      encode(hp->id, hp->factor.change, hp->factor.asked, hp->factor.absorbed, hp->factor.blocked);
    }
    if (const auto* moved = std::get_if<event::Moved>(&event)) encode(moved->id, moved->to);
    if (const auto* custom = std::get_if<event::Custom>(&event)) encode(custom->kind, custom->data);
    if (const auto* missed = std::get_if<event::Missed>(&event)) encode(missed->id);
    if (const auto* added = std::get_if<event::StatusAdded>(&event)) encode(added->id, added->status);
    if (const auto* sighted = std::get_if<event::Sighted>(&event)) encode(audience, sighted->visible);
    if (const auto* appeared = std::get_if<event::Appeared>(&event)) encode(audience, appeared->entity->id);
    if (const auto* vanished = std::get_if<event::Vanished>(&event)) encode(audience, vanished->id);
  }
  return encode.hash();
}

bool can_be_cancelled(const World& world, const Entity& entity, const Action& action) {
  if (action.kind != ActionKind::cast) return false;
  const Ability& skill = *ability_of(entity, action);
  return skill.can_take_back() && (skill.cost == 0 || world.acting.waiting.size() > 1);
}

}  // namespace

struct Takeback::Replay {
  World world;
  Takeback takeback;
};

void Takeback::perform(World& world, const Action& action) {
  Entity& entity = world.get(action.actor);
  const bool is_cancellable = can_be_cancelled(world, entity, action);
  if (is_cancellable && !before_) {
    auto told = std::exchange(world.events, {});
    before_ = std::make_shared<World>(world);
    world.events = std::move(told);
  }
  if (!before_) return take_action(world, entity, action);
  const std::size_t told = world.events.size();
  const std::int64_t draws_before = draws_in(world);
  take_action(world, entity, action);
  const auto events = std::span(world.events).subspan(told);
  const std::int64_t draws = draws_in(world) - draws_before;
  const bool is_telling = draws > 0 || world.acting.touched_unseen || std::ranges::any_of(events, changes_sight);
  deeds_.push_back({action, is_cancellable, is_telling, trace_of(world, events, draws)});
}

std::variant<Takeback::Replay, Refusal> Takeback::replay_without(const World& world, const Action& cancel) const {
  const auto cast = std::ranges::find_if(deeds_, [&](const Deed& deed) {
    return deed.action.kind == ActionKind::cast && deed.action.actor == cancel.actor && deed.action.slot == cancel.slot;
  });
  if (cast == deeds_.end() || !cast->is_cancellable) return no_cancel("that skill cannot be cancelled");
  if (cast->is_telling) return no_cancel("that cast rolled dice or touched something unseen");
  Replay replay{*before_, {}};
  for (const Deed& deed : deeds_) {
    if (&deed == &*cast) continue;
    const Entity& actor = replay.world.get(deed.action.actor);
    if (!actor.alive()) return changes_who_lives;
    if (!replay.world.acting.awaits(actor.id) || check(replay.world, actor, deed.action)) return relied_on;
    replay.world.events.clear();
    const std::int64_t draws_before = draws_in(replay.world);
    replay.takeback.perform(replay.world, deed.action);
    if (replay.world.acting.refold_failed) return changes_who_lives;
    if (replay.world.acting.own_script_failed) return relied_on;
    const std::int64_t draws = draws_in(replay.world) - draws_before;
    const bool may_differ = deed.is_cancellable && !deed.is_telling && draws == 0 &&
                            std::ranges::none_of(replay.world.events, changes_sight);
    if (!may_differ && trace_of(replay.world, replay.world.events, draws) != deed.trace) return relied_on;
  }
  if (!std::ranges::equal(world.entities, replay.world.entities, {}, &Entity::alive, &Entity::alive))
    return changes_who_lives;
  return replay;
}

Verdict Takeback::check_cancel(const World& world, const Action& cancel) const {
  const auto result = replay_without(world, cancel);
  if (const auto* refusal = std::get_if<Refusal>(&result)) return *refusal;
  return {};
}

void Takeback::cancel(World& world, const Action& cancel) {
  auto [next, takeback] = std::get<Replay>(replay_without(world, cancel));
  // These are no part of what the actions did.
  next.seats = std::move(world.seats);
  next.turn = std::move(world.turn);
  next.unattended_steps = world.unattended_steps;
  next.events = std::move(world.events);
  next.changes = std::move(world.changes);
  next.effort = world.effort + (effort::actor_turn * std::ssize(deeds_));
  const Entity& caster = world.get(cancel.actor);
  next.emit(event::Cancelled{{caster.id, cancel.slot, ability_of(caster, cancel)}}, caster.seen_by);
  tell_revisions(world, next);
  world = std::move(next);
  *this = std::move(takeback);
}

std::vector<Action> Takeback::actions() const {
  std::vector<Action> actions;
  actions.reserve(deeds_.size());
  for (const Deed& deed : deeds_) actions.push_back(deed.action);
  return actions;
}

void tell_revisions(const World& old, World& next) {
  for (const Entity& entity : next.entities) {
    const Entity* before = old.find(entity.id);
    if (before == nullptr || entity != *before)
      next.emit(event::Revised{{std::make_shared<Entity>(entity)}}, entity.seen_by);
  }
}

}  // namespace fray::engine
