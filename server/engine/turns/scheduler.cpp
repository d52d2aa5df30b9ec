#include "fray/engine/turns/scheduler.hpp"

#include "fray/engine/rules/life_cycle.hpp"

namespace fray::engine {
namespace {

bool holds(const World& world, const Booking& booking) {
  const Entity* entity = world.find(booking.id);
  if (entity == nullptr) return false;
  if (booking.kind == BookingKind::start) return entity->starts == booking.tick;
  if (booking.kind != BookingKind::windup) return entity->pace.due == booking.tick;
  return std::ranges::count(entity->actor().windups, booking.tick, &Windup::fires) > 0;
}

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

std::optional<Booking> next_booking(World& world) {
  for (TurnQueue& queue = world.indexes.queue;; queue.pop()) {
    if (has_comers_or_leavers(world) && (queue.empty() || queue.top().tick > world.tick)) join_and_leave(world);
    if (queue.empty()) return {};
    if (const Booking booking = queue.top(); holds(world, booking)) {
      prefetch_turns_to_come(world);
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

}  // namespace fray::engine
