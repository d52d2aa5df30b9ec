#include "fray/view/turns.hpp"

namespace fray::view {
namespace {

constexpr std::ptrdiff_t turns_shown = 8;

}  // namespace

bool has_turn(const engine::World& world, const Viewer& viewer) {
  return viewer.seat && world.turn_of(*viewer.seat) != nullptr;
}

const engine::OpenTurn* turn_shown(const engine::World& world, const Viewer& viewer) {
  if (has_turn(world, viewer)) return world.turn_of(*viewer.seat);
  return world.open_turns.empty() ? nullptr : &world.open_turns.front();
}

void write_legal(JsonWriter& out, const engine::Battle& battle, const Viewer& viewer) {
  if (!viewer.seat) return out.raw("[]");
  FieldWriter field(out, battle.world(), omniscient);
  out.array(battle.legal(*viewer.seat), [&](const engine::Legal& legal) {
    out.object([&] {
      write_action_fields(out, legal.action);
      if (!legal.cells.empty()) field("cells", legal.cells);
    });
  });
}

std::vector<engine::EntityId> turn_order(const engine::World& world, const Viewer& viewer) {
  if (world.in_real_time() || world.phase == engine::Phase::finished) return {};
  std::vector<engine::Booking> bookings;
  bookings.reserve(2 * turns_shown);
  for (const engine::Entity& entity : world.entities) {
    if (!entity.is_actor() || entity.pace.due == engine::never || !viewer.is_among(entity.seen_by)) continue;
    bookings.push_back(
        {entity.pace.due, entity.seat ? engine::BookingKind::seated : engine::BookingKind::unseated, entity.id});
  }
  const auto last = bookings.begin() + std::min(std::ssize(bookings), turns_shown);
  // A partial sort builds a heap, which pays only in a crowd.
  if (std::ssize(bookings) <= 2 * turns_shown) {
    std::sort(bookings.begin(), bookings.end());
  } else {
    std::ranges::partial_sort(bookings, last);
  }
  std::vector<engine::EntityId> order(last - bookings.begin());
  std::ranges::transform(bookings.begin(), last, order.begin(), &engine::Booking::id);
  return order;
}

void write_orders(FieldWriter& field, engine::Seat seat) {
  const engine::SeatState& state = field.world()[seat];
  field("seat", seat);
  field("queue", state.queue);
  field("held", state.held);
  field.objects("errands", state.errands, [&](const engine::Errand& errand) {
    field("actor", errand.actor);
    field("kind", errand.goal ? engine::ActionKind::travel : engine::ActionKind::rest);
    field("at", errand.goal);
  });
}

}  // namespace fray::view
