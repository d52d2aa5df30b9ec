#include "fray/view/aspects.hpp"
#include "fray/view/markers.hpp"
#include "fray/view/turns.hpp"
#include "fray/view/view.hpp"

namespace fray::view {
namespace {

namespace event = engine::event;

bool tells_of_sealed_orders(const engine::World& world, const engine::Event& any, const Viewer& viewer) {
  if (const auto* orders = std::get_if<event::OrdersChanged>(&any)) return is_kept_from(world, orders->seat, viewer);
  const auto* dequeued = std::get_if<event::Dequeued>(&any);
  return dequeued != nullptr && is_kept_from(world, dequeued->seat, viewer);
}

bool hears(const engine::World& world, const engine::AddressedEvent& addressed, const Viewer& viewer) {
  if (tells_of_sealed_orders(world, addressed.event, viewer)) return false;
  return viewer.sees_all ? !is_of_sight(addressed.event) : viewer.is_among(addressed.audience);
}

class EventWriter {
 public:
  explicit EventWriter(FieldWriter& field)
      : field_(field),
        has_own_turn_(has_own_turn(field.world(), field.viewer())),
        turn_(has_own_turn_ ? turn_shown_before(field.world(), field.viewer()) : std::nullopt) {}

  void operator()(const auto& event) { tell(event); }

  // Held back until something is heard in that tick. Otherwise the ticks would tell when unseen actors act.
  void operator()(const event::Ticked& ticked) {
    const std::optional<engine::Seat> seat = field_.viewer().seat;
    if (seat ? (ticked.seats & only(*seat)) != 0 : ticked.is_furthest) tick_ = ticked;
  }

  // Where several turns can be open, these two are only for the viewer's `turn`, and the new one is told once the step
  // is over.
  void operator()(const event::TurnOpened& opened) {
    if (!has_own_turn_) tell(opened);
  }

  void operator()(const event::TurnEnded& ended) {
    if (!has_own_turn_) return tell(ended);
    if (turn_ && turn_->seat == ended.seat) end_turn();
  }

  void operator()(const event::Changed& changed) {
    write(event::Changed::name, [&] {
      field_("id", changed.id);
      write_aspects(field_, field_.world().get(changed.id), changed.aspects);
    });
  }

  void operator()(const event::VariablesChanged& changed) {
    write(changed.name, [&] { field_.variables(field_.world().variables, engine::no_team, true); });
  }

  void operator()(const event::OrdersChanged& changed) {
    if (std::ranges::count(reordered_, changed.seat) == 0) reordered_.push_back(changed.seat);
  }

  [[gnu::always_inline]] void write(std::string_view name, auto&& write_fields) {
    tell_tick();
    field_.out().object([&] {
      field_.out().key("event").word(name);
      write_fields();
    });
  }

  void finish() {
    tell_tick();
    if (has_own_clock(field_.world(), field_.viewer())) tell_what_is_under_way();
    if (has_own_turn_) tell_turns();
    for (const engine::Seat seat : reordered_) write(event::OrdersChanged::name, [&] { write_orders(field_, seat); });
  }

 private:
  void tell(const auto& event) {
    write(event.name, [&] { event.fields(field_); });
  }

  void end_turn() {
    tell(event::TurnEnded{std::exchange(turn_, {})->seat});
    has_told_of_turns_ = true;
  }

  void tell_turns() {
    const engine::World& world = field_.world();
    if (world.phase != engine::Phase::running) return;
    const std::optional<engine::OpenTurn> turn = turn_shown(world, field_.viewer());
    if (turn_ && (!turn || turn->seat != turn_->seat)) end_turn();
    if (turn && turn != turn_) tell(announcement(world, *turn));
    if (!has_told_of_turns_ && !have_open_turns_changed(world, field_.viewer())) return;
    write("turns", [&] {
      write_open_turns(field_);
      if (!world.has_loose_turns()) field_.out().key("fights").raw("[]");
    });
  }

  // Shots and wind-ups are given in the viewer's ticks, and those may have moved against their own.
  void tell_what_is_under_way() {
    const engine::World& world = field_.world();
    if (world.seats.size() == 1 && world.terrain.floors.size() <= 1) return;
    for (const engine::Entity& entity : world.entities) {
      if (!field_.viewer().is_among(entity.seen_by)) continue;
      const auto* object = std::get_if<engine::Object>(&entity.body);
      if (object != nullptr && object->velocity != engine::Point{}) {
        write(event::Flew::name, [&] {
          field_("id", entity.id);
          write_course(field_, entity, *object);
        });
      } else if (entity.is_actor() && !entity.actor().windups.empty()) {
        (*this)(event::Changed{entity.id, engine::aspect::windups});
      }
    }
  }

  void tell_tick() {
    if (!tick_) return;
    field_.out().object([&] {
      field_.out().key("event").word(event::Ticked::name);
      tick_->fields(field_);
    });
    tick_.reset();
  }

  FieldWriter& field_;
  bool has_own_turn_;
  // What the viewer has been told is its `turn`, if it has its own.
  std::optional<engine::OpenTurn> turn_;
  bool has_told_of_turns_ = false;
  std::optional<event::Ticked> tick_;
  std::vector<engine::Seat> reordered_;
};

// All but the legal actions are the same for each seat of a team, unless each has its own turn.
void write_team_events(JsonWriter& out, const engine::Battle& battle, Viewer viewer, Omissions omitted) {
  const engine::World& world = battle.world();
  FieldWriter field(out, world, viewer);
  EventWriter writer(field);
  for (const engine::AddressedEvent& addressed : battle.events()) {
    if (hears(world, addressed, viewer)) std::visit(writer, addressed.event);
  }
  writer.finish();
  if (const auto found = found_markers(battle, viewer); !found.empty()) {
    writer.write("markers", [&] { write_markers(field, found); });
  }
  if (omitted.order || !viewer.with_looks || !has_turn_order(world)) return;
  writer.write("order", [&] { field("ids", turn_order(world, viewer)); });
}

void write_seat_events(JsonWriter& out, const engine::Battle& battle, Viewer viewer) {
  if (!has_turn(battle.world(), viewer)) return;
  out.object([&] {
    out.key("event").word("legal");
    write_legal(out.key("actions"), battle, viewer);
  });
}

}  // namespace

bool hears(const engine::Battle& battle, Viewer viewer) {
  if (const engine::Teams teams = battle.world().step.must_hear; teams != 0 && viewer.is_among(teams)) return true;
  return std::ranges::any_of(battle.events(), [&](const engine::AddressedEvent& addressed) {
    return hears(battle.world(), addressed, viewer);
  });
}

void write_events(JsonWriter& out, const engine::Battle& battle, Viewer viewer) {
  out.array([&] {
    write_team_events(out, battle, viewer, {});
    write_seat_events(out, battle, viewer);
  });
}

void StepEvents::write(JsonWriter& out, Viewer viewer, Omissions omitted) {
  Viewer team = viewer;
  if (!battle_.world().may_open_several_turns()) team.seat.reset();
  if (team_ != team || omits_order_ != omitted.order) {
    team_ = team;
    omits_order_ = omitted.order;
    team_events_.clear();
    JsonWriter list(team_events_);
    list.array([&] { write_team_events(list, battle_, team, omitted); });
  }
  out.array([&] {
    const std::string_view items = std::string_view(team_events_).substr(1, team_events_.size() - 2);
    if (!items.empty()) out.raw(items);
    if (!omitted.legal) write_seat_events(out, battle_, viewer);
  });
}

}  // namespace fray::view
