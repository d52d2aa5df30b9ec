#include "fray/engine/scheduler.hpp"

#include "fray/engine/life_cycle.hpp"

namespace fray::engine {
namespace {

void advance_to(World& world, Tick tick) {
  world.tick = tick;
  // A tick in which nothing happened is not worth telling.
  if (!world.events.empty() && std::holds_alternative<event::Ticked>(world.events.back())) world.events.pop_back();
  world.emit(event::Ticked{tick});
}

}  // namespace

void book_turn(World& world, const Entity& entity) {
  if (entity.pace.due != never) world.queue.push({entity.pace.due, entity.seat.has_value(), entity.id});
}

Entity* next_turn(World& world) {
  while (true) {
    if (world.queue.empty() || world.queue.top().tick > world.tick) join_and_leave(world);
    if (world.queue.empty()) return nullptr;
    const Booking booking = world.queue.top();
    world.queue.pop();
    Entity* entity = world.find(booking.id);
    if (entity == nullptr || entity->pace.due != booking.tick) continue;
    if (booking.tick != world.tick) advance_to(world, booking.tick);
    return entity;
  }
}

}  // namespace fray::engine
