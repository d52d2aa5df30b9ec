#include "fray/replay/v1/events.hpp"

#include <algorithm>
#include <concepts>
#include <vector>

#include "fray/engine/codec/v1/event_fields.hpp"
#include "fray/replay/v1/event_writer.hpp"

namespace fray::replay::v1 {
namespace {

namespace event = engine::event;

void write_orders(EventWriter& field, engine::Seat seat, const engine::SeatState& state) {
  field("event", event::OrdersChanged::name);
  field("seat", seat);
  field("queue", state.queue);
  field("held", state.held);
  field.objects("errands", state.errands, [&](const engine::Errand& errand) {
    field("actor", errand.actor);
    field("kind", errand.goal ? engine::ActionKind::travel : engine::ActionKind::rest);
    field("at", errand.goal);
  });
}

}  // namespace

void write_events(JsonWriter& out, const engine::World& world) {
  EventWriter field(out, world);
  // A tick is written only once something follows in it, and orders come last.
  std::optional<engine::Tick> tick;
  std::vector<engine::Seat> reordered;

  const auto write_tick = [&] {
    if (!tick) return;
    out.object([&] {
      field("event", event::Ticked::name);
      field("tick", std::exchange(tick, {}));
    });
  };

  const auto write_event = [&]<class Kind>(const Kind& it) {
    if constexpr (std::same_as<Kind, event::Ticked>) {
      tick = it.tick;
    } else if constexpr (std::same_as<Kind, event::OrdersChanged>) {
      if (std::ranges::count(reordered, it.seat) == 0) reordered.push_back(it.seat);
    } else {
      write_tick();
      out.object([&] {
        field("event", it.name);
        if constexpr (std::same_as<Kind, event::Changed>) {
          field("id", it.id);
          field.write_aspects(world.get(it.id), it.aspects);
        } else {
          engine::v1::list(it, field);
        }
      });
    }
  };

  out.array([&] {
    engine::v1::each_event(world.step.events, write_event);
    write_tick();
    for (const engine::Seat seat : reordered) out.object([&] { write_orders(field, seat, world[seat]); });
  });
}

}  // namespace fray::replay::v1
