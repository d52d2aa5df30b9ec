#include "fray/engine/turns/scheduler.hpp"

#include "fray/engine/rules/actions/casting.hpp"
#include "fray/engine/rules/actors/death.hpp"
#include "fray/engine/rules/life_cycle.hpp"
#include "fray/engine/rules/objects/objects.hpp"
#include "fray/engine/rules/rounds.hpp"
#include "fray/engine/rules/triggers.hpp"
#include "fray/engine/turns/turns.hpp"

namespace fray::engine {
namespace {

void make_appearance(World& world, Entity& entity) {
  entity.starts = never;
  world.effort() += effort_of::actor_turn;
  world.usage = {};
  set_off(world, When::appear, entity);
  settle_ledgers(world);
}

// So many entities do not stay in the processor's nearest caches.
constexpr std::size_t crowd = 256;

// In a crowd, a turn would mostly wait for memory: first for its entity, and then for the cells around that.
void prefetch_turns_to_come(const World& world) {
  constexpr std::size_t cache_line_bytes = 64;
  const std::size_t place = static_cast<std::size_t>(number_of(world.indexes.queue.guess(8))) - 1;
  if (place >= world.entities.size()) return;
  for (std::size_t byte = 0; byte < sizeof(Entity); byte += cache_line_bytes) {
    __builtin_prefetch(reinterpret_cast<const char*>(&world.entities[place]) + byte);
  }
  const Entity* sooner = world.find(world.indexes.queue.guess(4));
  if (sooner == nullptr || !sooner->is_actor()) return;
  for (const Cell cell : {sooner->at - Cell{0, 1}, sooner->at, sooner->at + Cell{0, 1}}) {
    if (!world.indexes.occupants.contains(cell)) continue;
    __builtin_prefetch(&world.indexes.occupants[cell]);
    __builtin_prefetch(&(*world.terrain.tiles)[cell]);
  }
}

}  // namespace

bool still_holds(const World& world, const Booking& booking) {
  const Entity* entity = world.find(booking.id);
  if (entity == nullptr) return false;
  if (booking.kind == BookingKind::start) return entity->starts == booking.tick;
  if (booking.kind != BookingKind::windup) return entity->pace.due == booking.tick;
  return std::ranges::count(entity->actor().windups, booking.tick, &Windup::fires) > 0;
}

std::optional<Booking> next_booking(World& world) {
  for (TurnQueue& queue = world.indexes.queue;; queue.pop()) {
    if (has_comers_or_leavers(world) && (queue.empty() || queue.top().tick > world.tick)) join_and_leave(world);
    if (queue.empty()) return {};
    if (const Booking booking = queue.top(); still_holds(world, booking)) {
      if (world.entities.size() > crowd) prefetch_turns_to_come(world);
      return booking;
    }
  }
}

void advance_to(World& world, Tick tick) {
  if (std::exchange(world.tick, tick) == tick) return;
  // A tick in which nothing happened is not worth telling.
  if (!world.step.events.empty() && std::holds_alternative<event::Ticked>(world.step.events.back().event))
    world.step.events.pop_back();
  world.emit(event::Ticked{tick});
}

Tick next_alarm(const World& world) {
  const Scenario& scenario = world.scenario();
  Tick alarm = scenario.victory == Victory::survive ? scenario.survive_ticks : never;
  if (world.waves_called < std::ssize(scenario.waves)) {
    alarm = std::min(alarm, scenario.waves[world.waves_called].tick.value_or(never));
  }
  const auto unless_past = [&](Tick tick) { return tick > world.scenario_tick() ? tick : never; };
  return std::min(unless_past(alarm), unless_past(start_of_next_round(world)));
}

void play_booking(World& world, const Booking& booking) {
  Entity& entity = world.get(booking.id);
  switch (booking.kind) {
    case BookingKind::start:
      return make_appearance(world, entity);
    case BookingKind::windup:
      world.usage = {};
      return fire_due_windups(world, entity);
    case BookingKind::unseated:
      if (Object* object = std::get_if<Object>(&entity.body)) return play_turn(world, entity, *object);
      return world.seals_choices() ? open_turn(world, entity) : play_monster_turn(world, entity);
    case BookingKind::seated:
      return open_turn(world, entity);
  }
}

}  // namespace fray::engine
