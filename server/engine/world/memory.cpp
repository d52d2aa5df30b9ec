#include "fray/engine/world/memory.hpp"

#include "fray/engine/model/heap.hpp"

namespace fray::engine {
namespace {

// Declared first, since lists and their items hold each other.
template <class Item>
std::size_t heap_bytes(const std::vector<Item>& list);
using engine::heap_bytes;

std::size_t heap_bytes(const Scalar& scalar) {
  const auto* text = std::get_if<std::string>(&scalar);
  return text != nullptr ? heap_bytes(*text) : 0;
}

// Of a variable, or of a field of a script's event.
std::size_t bytes_of_value(const auto& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return heap_bytes(*text);
  const auto* list = std::get_if<std::vector<Scalar>>(&value);
  return list != nullptr ? heap_bytes(*list) : 0;
}

std::size_t heap_bytes(const Variable& variable) { return heap_bytes(variable.name) + bytes_of_value(variable.value); }
std::size_t heap_bytes(const Item& item) { return heap_bytes(item.variables); }
std::size_t heap_bytes(const OpenPrompt& open) { return list_bytes(open.offered); }
std::size_t heap_bytes(const Strip& strip) { return heap_bytes(strip.tiles); }
std::size_t heap_bytes(const FieldOfView& view) { return list_bytes(view.runs); }
std::size_t heap_bytes(const OpenTurn& turn) { return list_bytes(turn.actors); }
std::size_t heap_bytes(const Action& action) {
  return heap_bytes(action.item) + heap_bytes(action.zone) + heap_bytes(action.into) + list_bytes(action.slots);
}

std::size_t heap_bytes(const Datum& datum) { return heap_bytes(datum.name) + bytes_of_value(datum.value); }

std::size_t heap_bytes(const Entity& entity) {
  if (const Object* object = std::get_if<Object>(&entity.body)) {
    return list_bytes(object->touching) + heap_bytes(object->variables);
  }
  if (!entity.is_actor()) return heap_bytes(entity.variables());
  const Actor& actor = entity.actor();
  return actor.ledger.bytes() + heap_bytes(actor.variables) + heap_bytes(actor.ref) + heap_bytes(actor.items) +
         heap_bytes(actor.prompts) +
         list_bytes(actor.stats, actor.resources, actor.slots, actor.windups, actor.statuses, actor.swapped_in);
}

std::size_t heap_bytes(const AddressedEvent& addressed) {
  const Event& any = addressed.event;
  if (const auto* sighted = std::get_if<event::Sighted>(&any))
    return list_bytes(sighted->visible) + heap_bytes(sighted->terrain);
  if (const auto* custom = std::get_if<event::Custom>(&any)) return heap_bytes(custom->kind) + heap_bytes(custom->data);
  if (const auto* hp = std::get_if<event::HpChanged>(&any)) return list_bytes(hp->factor.modifications);
  if (const auto* opened = std::get_if<event::TurnOpened>(&any)) return list_bytes(opened->actors);
  return std::visit(
      []<class Kind>(const Kind& event) -> std::size_t {
        if constexpr (std::derived_from<Kind, event::OfEntityCopy>) {
          return block_bytes(sizeof(Entity)) + heap_bytes(*event.entity);
        } else {
          return 0;
        }
      },
      any);
}

std::size_t heap_bytes(const Errand& errand) { return list_bytes(errand.route); }

std::size_t heap_bytes(const SeatState& seat) {
  return list_bytes(seat.actors, seat.choices) + heap_bytes(seat.errands) + heap_bytes(seat.queue);
}

std::size_t heap_bytes(const Knowledge& knowledge) {
  return knowledge.memory.bytes() + list_bytes(knowledge.visible, knowledge.aliases);
}

std::size_t heap_bytes(const Acting& acting) {
  return list_bytes(acting.members, acting.waiting, acting.deferred, acting.pursuits, acting.marched);
}

std::size_t heap_bytes(const SeatClock& clock) {
  return heap_bytes(clock.turn) + list_bytes(clock.contacts, clock.unsettled);
}
std::size_t heap_bytes(const ScaledFactors& scaled) { return list_bytes(scaled.list) + tree_bytes(scaled.by_stats_of); }
std::size_t heap_bytes(const TeamViews& views) { return heap_bytes(views.of_eyes); }

template <class Item>
std::size_t heap_bytes(const std::vector<Item>& list) {
  std::size_t bytes = list_bytes(list);
  for (const Item& item : list) bytes += heap_bytes(item);
  return bytes;
}

std::size_t heap_bytes(const Indexes& indexes) {
  const SpawnTeams& teams = indexes.spawn_teams;
  return indexes.occupants.bytes() + indexes.queue.bytes() + indexes.census.bytes() + indexes.by_team.bytes() +
         indexes.by_cell.bytes() + indexes.pools.bytes() + tree_bytes(indexes.far_auras) + heap_bytes(indexes.views) +
         list_bytes(teams.of_seat, teams.by_phase, teams.of_wave, teams.from_wave) + heap_bytes(indexes.scaled) +
         heap_bytes(indexes.set_aside_scaled);
}

std::size_t heap_bytes(const State& state) {
  return heap_bytes(state.entities) + heap_bytes(state.arriving) + heap_bytes(state.knowledge) +
         heap_bytes(state.seats) + heap_bytes(state.open_turns) + heap_bytes(state.variables) +
         list_bytes(state.unsettled, state.opened_doors, state.changed_cells, state.set_aside_usage) +
         heap_bytes(state.acting) + heap_bytes(state.clocks);
}

std::size_t heap_bytes(const StepContext& step) {
  return heap_bytes(step.events) + list_bytes(step.changes) + heap_bytes(step.meter.script_errors) +
         heap_bytes(step.meter.printed) + list_bytes(step.seats_before) + heap_bytes(step.open_turns_before);
}

}  // namespace

std::size_t bytes_without_tiles(const World& world) {
  return heap_bytes(static_cast<const State&>(world)) + heap_bytes(world.indexes) + heap_bytes(world.step) +
         list_bytes(world.terrain.floors);
}

std::size_t bytes_of_own_tiles(const World& world) {
  const auto is_the_same = [&](const FloorPlan& plan) {
    const auto* drawn = std::get_if<std::shared_ptr<const Grid<Tile>>>(&plan);
    return drawn != nullptr && drawn->get() == &*world.terrain.tiles;
  };
  if (std::ranges::any_of(world.scenario().floors, is_the_same)) return 0;
  return block_bytes(sizeof(Grid<Tile>)) + world.terrain.tiles->bytes();
}

}  // namespace fray::engine
