#include "fray/engine/turns/past_action.hpp"

#include <algorithm>

#include "fray/engine/model/bytes.hpp"
#include "fray/engine/rules/actions/actions.hpp"
#include "fray/engine/turns/turns.hpp"

namespace fray::engine {
namespace {

bool changes_the_field(const AddressedEvent& told) {
  const Event& event = told.event;
  return std::holds_alternative<event::Moved>(event) || std::holds_alternative<event::DoorOpened>(event) ||
         std::holds_alternative<event::Died>(event) || std::holds_alternative<event::Revived>(event) ||
         std::holds_alternative<event::PickedUp>(event) || std::holds_alternative<event::Reserved>(event) ||
         std::holds_alternative<event::Deployed>(event) || std::holds_alternative<event::TerrainChanged>(event) ||
         std::holds_alternative<event::Marched>(event);
}

void trace_custom(ByteWriter& bytes, const event::Custom& custom) {
  bytes.put_text(custom.kind);
  bytes.put_number(std::ssize(custom.data));
  for (const auto& [name, value] : custom.data) {
    bytes.put_text(name);
    bytes.put_number(static_cast<std::int64_t>(value.index()));
    if (const auto* number = std::get_if<int>(&value)) bytes.put_number(*number);
    if (const auto* flag = std::get_if<bool>(&value)) bytes.put_number(*flag ? 1 : 0);
    if (const auto* text = std::get_if<std::string>(&value)) bytes.put_text(*text);
    if (const auto* id = std::get_if<Only<EntityId>>(&value)) bytes.put_number(number_of(id->value));
    if (const auto* list = std::get_if<std::vector<Scalar>>(&value)) {
      for (const Scalar& entry : *list)
        bytes.put_text(entry.index() == 0 ? std::to_string(std::get<int>(entry)) : std::get<std::string>(entry));
    }
  }
}

}  // namespace

bool ActionResult::reveals_anything() const {
  if (is_final_march) return draws > 0 || *is_final_march;
  return draws > 0 || std::ranges::any_of(events, [&](const AddressedEvent& told) {
           return is_of_sight(told.event) && (told.audience & watchers) != 0;
         });
}

// Amounts applied are left out: a cancel is meant to change those.
std::uint64_t ActionResult::trace() const {
  ByteWriter bytes;
  const auto encode = [&](auto... values) { (bytes.put_number(static_cast<std::int64_t>(values)), ...); };
  encode(draws);
  for (const auto& [event, audience] : events) {
    if (const auto* hp = std::get_if<event::HpChanged>(&event)) {
      encode(hp->id, hp->factor.change, hp->factor.asked, hp->factor.absorbed, hp->factor.blocked);
    }
    if (const auto* moved = std::get_if<event::Moved>(&event)) encode(moved->id, moved->to.x, moved->to.y);
    if (const auto* cell = std::get_if<event::TerrainChanged>(&event)) encode(cell->at.x, cell->at.y, cell->tile[0]);
    if (const auto* custom = std::get_if<event::Custom>(&event)) trace_custom(bytes, *custom);
    if (const auto* missed = std::get_if<event::Missed>(&event)) encode(missed->id);
    if (const auto* added = std::get_if<event::StatusAdded>(&event)) {
      encode(added->id);
      bytes.put_text(added->status->name);
    }
    if (const auto* item = std::get_if<event::ItemMoved>(&event)) {
      encode(item->id, item->how, item->target.value);
      bytes.put_text(item->item.value->name);
    }
    if (const auto* sighted = std::get_if<event::Sighted>(&event)) {
      encode(audience, sighted->visible.size());
      for (const auto [first, length] : sighted->visible) encode(first.x, first.y, length);
    }
    if (const auto* appeared = std::get_if<event::Appeared>(&event)) encode(audience, appeared->entity->id);
    if (const auto* vanished = std::get_if<event::Vanished>(&event)) encode(audience, vanished->id);
  }
  return bytes.hash();
}

ActionResult take_and_observe(World& world, const Action& action) {
  const std::size_t told = world.step.events.size();
  const std::ptrdiff_t edited = std::ssize(world.step.edits->entities);
  const EntityId last_id = world.last_id;
  const std::int64_t script_work = world.usage.scripts.work;
  const std::int64_t match_draws = world.draws;
  take_action(world, world.get(action.actor), action);

  ActionResult result{std::span(world.step.events).subspan(told), world.draws - match_draws};
  if (action.kind == ActionKind::march) result.is_final_march = world.step.action.march_is_final;
  if (world.rules().cancels_by_knowledge) result.watchers = only(world.team_of(*world.acting.seat));
  for (const auto [id, draws_before] : world.step.edits->distinct_from(edited)) {
    const Entity& entity = std::as_const(world).get(id);
    result.draws += entity.draws - draws_before;
    result.reached.push_back(pool_id(entity) != EntityId::none ? pool_id(entity) : id);
  }
  result.is_local = !world.pack().uses.reach_far && world.last_id == last_id &&
                    world.usage.scripts.work == script_work && !world.step.action.refold_failed &&
                    std::ranges::none_of(result.events, changes_the_field);
  return result;
}

bool can_be_cancelled(const Acting& turn, const Entity& entity, const Action& action) {
  if (action.kind != ActionKind::cast) return action.kind == ActionKind::march;
  const Ability& skill = *ability_of(entity, action);
  return skill.can_take_back() && (skill.cost == 0 || turn.waiting.size() > 1);
}

std::shared_ptr<const World> snapshot_of(World& world) {
  StepContext step = std::exchange(world.step, {});
  auto snapshot = std::make_shared<World>(world);
  world.step = std::move(step);
  return snapshot;
}

PastAction take_and_remember(World& world, const Action& action) {
  const Entity& entity = world.get(action.actor);
  PastAction past{.action = action,
                  .is_cancellable = can_be_cancelled(world.acting, entity, action),
                  .is_walk = is_walk(world, entity, action)};
  world.step.edits.emplace();
  ActionResult result = take_and_observe(world, action);
  world.step.edits.reset();
  past.touched_unseen = world.step.action.touched_unseen;
  past.reveals_something = result.reveals_anything() || past.touched_unseen;
  past.trace = result.trace();
  past.is_local = result.is_local;
  past.reached = std::move(result.reached);
  return past;
}

Verdict check_again(World& world, const Entity& actor, const Action& action) {
  return action.kind == ActionKind::end_turn ? Verdict() : check(world, world.effort(), actor, action);
}

Verdict check_before_replay(World& world, const Acting& turn, const Action& action) {
  const Entity& actor = world.get(action.actor);
  if (!actor.alive()) return refusals::changes_who_lives;
  if (!turn.awaits(actor.id) || check_again(world, actor, action)) return refusals::relied_on;
  return {};
}

Verdict check_after_replay(const World& world, const PastAction& past, const PastAction& again) {
  if (world.rules().cancels_by_knowledge && again.touched_unseen && !past.touched_unseen) return refusals::relied_on;
  if (world.step.action.refold_failed) return refusals::changes_who_lives;
  if (world.step.action.own_script_failed) return refusals::relied_on;
  const bool may_differ = past.is_cancellable && !past.reveals_something && !again.reveals_something;
  if (!may_differ && again.trace != past.trace) return refusals::relied_on;
  return {};
}

Verdict check_after_replay(const World& world, const PastAction& past, const ActionResult& result) {
  return check_after_replay(world, past,
                            PastAction{.reveals_something = result.reveals_anything(),
                                       .touched_unseen = world.step.action.touched_unseen,
                                       .trace = result.trace()});
}

}  // namespace fray::engine
