#include "fray/simulate/output_counter.hpp"

namespace fray::simulate {

using engine::Cause;
namespace event = engine::event;

void OutputCounter::read(const engine::World& world) {
  if (world.tick == 0 || kinds_.empty()) {
    for (const engine::Entity& entity : world.entities) note(entity);
  }
  for (const engine::AddressedEvent& addressed : world.step.events) count(addressed.event);
  open_.clear();
  for (const engine::EntityId id : world.unsettled) {
    const auto factors = world.get(id).actor().ledger.factors();
    open_.insert(open_.end(), factors.begin(), factors.end());
  }
}

std::map<Means, Output> OutputCounter::finish() && {
  commit();
  return std::move(outputs_);
}

void OutputCounter::note(const engine::Entity& entity) {
  if (entity.is_actor()) kinds_[entity.id] = entity.actor().kind->name;
  // What an object's own triggers do is credited to the object, and so to its owner.
  const auto* object = std::get_if<engine::Object>(&entity.body);
  if (object == nullptr || object->kind->passives.triggers.empty()) return;
  if (const auto owner = kinds_.find(object->owner); owner != kinds_.end()) kinds_[entity.id] = owner->second;
}

void OutputCounter::count(const engine::Event& event) {
  if (const auto* spawned = std::get_if<event::Spawned>(&event)) note(*spawned->entity);
  if (const auto* changed = std::get_if<event::HpChanged>(&event)) open_.push_back(changed->factor);
  if (std::holds_alternative<event::Settled>(event)) commit();
  if (const auto* cast = std::get_if<event::Cast>(&event)) ++output_of({Cause::skill, cast->id, cast->skill}).uses;
  if (const auto* used = std::get_if<event::Used>(&event)) ++output_of({Cause::item, used->id, used->item}).uses;
  if (const auto* blow = std::get_if<event::Attacked>(&event))
    ++output_of({blow->counter ? Cause::counter : Cause::attack, blow->id}).uses;
}

void OutputCounter::commit() {
  for (const engine::Factor& factor : std::exchange(open_, {})) {
    if (factor.change == engine::Change::max_hp || factor.source.cause == Cause::resignation) continue;
    Output& output = output_of(factor.source);
    if (factor.change == engine::Change::damage) {
      output.damage += factor.applied;
    } else {
      (factor.change == engine::Change::drain ? output.drain : output.healing) += factor.applied;
    }
  }
}

Output& OutputCounter::output_of(const engine::Source& source) {
  const auto kind = kinds_.find(source.by);
  return outputs_[{.actor = std::string(kind == kinds_.end() ? "" : kind->second),
                   .cause = std::string(name_of(source.cause)),
                   .name = source.what == nullptr ? "" : source.what->name}];
}

}  // namespace fray::simulate
