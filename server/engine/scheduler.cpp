#include "fray/engine/scheduler.hpp"

#include "fray/engine/life_cycle.hpp"

namespace fray::engine {
namespace {

bool holds(const World& world, const Booking& booking) {
  const Entity* entity = world.find(booking.id);
  if (entity == nullptr) return false;
  if (booking.phase == Phase::start) return entity->starts == booking.tick;
  if (booking.phase != Phase::windup) return entity->pace.due == booking.tick;
  return std::ranges::count(entity->actor().windups, booking.tick, &Windup::fires) > 0;
}

}  // namespace

void book_turn(World& world, const Entity& entity) {
  if (entity.pace.due == never) return;
  world.queue.push({entity.pace.due, entity.seat ? Phase::seated : Phase::unseated, entity.id});
}

void book_start(World& world, const Entity& entity) {
  if (entity.starts != never) world.queue.push({entity.starts, Phase::start, entity.id});
}

void book_windup(World& world, const Entity& caster, const Windup& windup) {
  world.queue.push({windup.fires, Phase::windup, caster.id});
}

std::optional<Booking> next_booking(World& world) {
  while (true) {
    if (world.queue.empty() || world.queue.top().tick > world.tick) join_and_leave(world);
    if (world.queue.empty()) return {};
    if (holds(world, world.queue.top())) return world.queue.top();
    world.queue.pop();
  }
}

void advance_to(World& world, Tick tick) {
  if (std::exchange(world.tick, tick) == tick) return;
  // A tick in which nothing happened is not worth telling.
  if (!world.events.empty() && std::holds_alternative<event::Ticked>(world.events.back().event))
    world.events.pop_back();
  world.emit(event::Ticked{tick});
}

}  // namespace fray::engine
