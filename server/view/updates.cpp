#include "fray/view/aspects.hpp"
#include "fray/view/prospects.hpp"
#include "fray/view/view.hpp"

namespace fray::view {
namespace {

namespace event = engine::event;

bool hears(const engine::Told& told, const Viewer& viewer) {
  return viewer.sees_all ? !is_of_sight(told.event) : viewer.is_among(told.audience);
}

class EventWriter {
 public:
  explicit EventWriter(FieldWriter& field) : field_(field) {}

  void operator()(const auto& event) {
    write(event.name, [&] { event.fields(field_); });
  }

  // Held back until something is heard in that tick. Otherwise the ticks would tell when unseen actors act.
  void operator()(const event::Ticked& ticked) { tick_ = ticked; }

  void operator()(const event::Changed& changed) {
    write(event::Changed::name, [&] {
      field_("id", changed.id);
      write_aspects(field_, field_.world().get(changed.id), changed.aspects);
    });
  }

  void operator()(const event::OrdersChanged& changed) {
    if (std::ranges::count(reordered_, changed.seat) == 0) reordered_.push_back(changed.seat);
  }

  void write(std::string_view name, auto&& write_fields) {
    tell_tick();
    field_.out().object([&] {
      field_("event", name);
      write_fields();
    });
  }

  void finish() {
    tell_tick();
    for (const engine::Seat seat : reordered_) write(event::OrdersChanged::name, [&] { write_orders(field_, seat); });
  }

 private:
  void tell_tick() {
    const std::optional<event::Ticked> ticked = std::exchange(tick_, {});
    if (!ticked) return;
    field_.out().object([&] {
      field_("event", event::Ticked::name);
      ticked->fields(field_);
    });
  }

  FieldWriter& field_;
  std::optional<event::Ticked> tick_;
  std::vector<engine::Seat> reordered_;
};

}  // namespace

bool hears(const engine::Battle& battle, Viewer viewer) {
  return std::ranges::any_of(battle.events(), [&](const engine::Told& told) { return hears(told, viewer); });
}

void write_events(JsonWriter& out, const engine::Battle& battle, Viewer viewer) {
  const engine::World& world = battle.world();
  FieldWriter field(out, world, viewer);
  EventWriter writer(field);
  out.array([&] {
    for (const engine::Told& told : battle.events()) {
      if (hears(told, viewer)) std::visit(writer, told.event);
    }
    writer.finish();
    if (world.status == engine::Status::finished) return;
    if (viewer.with_looks && !world.in_real_time())
      writer.write("order", [&] { field("ids", turn_order(world, viewer)); });
    if (has_turn(world, viewer)) writer.write("legal", [&] { write_legal(out.key("actions"), battle); });
  });
}

}  // namespace fray::view
