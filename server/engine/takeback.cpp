#include "fray/engine/takeback.hpp"

#include <span>

#include "fray/engine/actions.hpp"
#include "fray/engine/encoder.hpp"

namespace fray::engine {
namespace {

constexpr Refusal refused(std::string_view reason) { return {RefusalCode::cancel_refused, reason}; }
constexpr Refusal changes_who_lives = refused("cancelling would change who is alive");
constexpr Refusal relied_on = refused("a later action relied on that skill");

// Amounts applied are left out: a cancel is meant to change those.
std::uint64_t trace_of(const World& world, std::span<const Event> events) {
  Encoder encode(world.scenario());
  for (const Event& event : events) {
    if (const auto* hp = std::get_if<event::HpChanged>(&event)) encode(hp->id, hp->factor.change, hp->factor.asked);
    if (const auto* moved = std::get_if<event::Moved>(&event)) encode(moved->id, moved->to);
  }
  return encode.hash();
}

bool same_survivors(const World& a, const World& b) {
  return std::ranges::equal(a.entities, b.entities, {}, &Entity::alive, &Entity::alive);
}

}  // namespace

struct Takeback::Replay {
  World world;
  Takeback takeback;
};

void Takeback::perform(World& world, const Action& action) {
  Entity& entity = world.get(world.turn->actor);
  const bool cancellable = ability_of(entity, action)->cancellable;
  if (cancellable && !before_) before_ = std::make_shared<World>(world);
  const std::size_t told = world.events.size();
  const std::int64_t draws = entity.draws;
  engine::perform(world, entity, action);
  if (!before_) return;
  deeds_.push_back(
      {action, cancellable && entity.draws == draws, trace_of(world, std::span(world.events).subspan(told))});
}

std::variant<Takeback::Replay, Refusal> Takeback::replay_without(const World& world, const Action& cancel) const {
  const Entity& caster = world.get(world.turn->actor);
  if (ability_of(caster, cancel) == nullptr) return refused("there is no skill in that slot");
  if (!caster.actor().slots[cancel.slot].active) return refused("that skill was not cast in this turn");
  const auto cast = std::ranges::find_if(deeds_, [&](const Deed& deed) {
    return deed.action.kind == ActionKind::cast && deed.action.slot == cancel.slot;
  });
  if (cast == deeds_.end() || !cast->cancellable) return refused("that skill cannot be cancelled");

  Replay replay{*before_, {}};
  for (const Deed& deed : deeds_) {
    if (&deed == &*cast) continue;
    const Entity& actor = replay.world.get(caster.id);
    if (check(replay.world, actor, deed.action)) return actor.alive() ? relied_on : changes_who_lives;
    replay.world.events.clear();
    replay.takeback.perform(replay.world, deed.action);
    if (!deed.cancellable && trace_of(replay.world, replay.world.events) != deed.trace) return relied_on;
  }
  if (!same_survivors(world, replay.world)) return changes_who_lives;
  return replay;
}

Verdict Takeback::check_cancel(const World& world, const Action& cancel) const {
  const auto result = replay_without(world, cancel);
  if (const auto* refusal = std::get_if<Refusal>(&result)) return *refusal;
  return {};
}

Verdict Takeback::cancel(World& world, const Action& cancel) {
  auto result = replay_without(world, cancel);
  if (const auto* refusal = std::get_if<Refusal>(&result)) return *refusal;
  auto& [next, takeback] = std::get<Replay>(result);

  const Entity& caster = world.get(world.turn->actor);
  next.events = {event::Cancelled{{caster.id, cancel.slot, ability_of(caster, cancel)}}};
  for (const Entity& entity : next.entities) {
    if (entity != world.get(entity.id)) next.emit(event::Revised{std::make_shared<Entity>(entity)});
  }
  world = std::move(next);
  *this = std::move(takeback);
  return {};
}

std::vector<Action> Takeback::actions() const {
  std::vector<Action> actions;
  actions.reserve(deeds_.size());
  for (const Deed& deed : deeds_) actions.push_back(deed.action);
  return actions;
}

}  // namespace fray::engine
