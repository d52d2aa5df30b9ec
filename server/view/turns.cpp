#include "fray/view/turns.hpp"

#include "fray/engine/turns/orders.hpp"

namespace fray::view {
namespace {

constexpr std::size_t turns_shown = 8;

engine::OpenTurn as_shown(const engine::World& world, const Viewer& viewer, const engine::OpenTurn& turn) {
  const bool is_hidden = world.has_fog() && !viewer.is_among(only(world.team_of(turn.seat)));
  return is_hidden || is_kept_from(world, turn.seat, viewer) ? engine::OpenTurn{turn.seat} : turn;
}

// `groups` has an entry for each seat under loose turns.
std::optional<engine::OpenTurn> choose_turn(const engine::World& world, std::span<const engine::OpenTurn> turns,
                                            const auto& groups, const Viewer& viewer) {
  const auto distance = [&](const engine::OpenTurn& turn) {
    if (turn.seat == viewer.seat) return 0;
    const bool is_in_its_fight =
        viewer.seat && !groups.empty() && groups[number_of(turn.seat)].group == groups[number_of(*viewer.seat)].group;
    return is_in_its_fight ? 1 : 2;
  };
  if (turns.empty()) return {};
  return as_shown(world, viewer, *std::ranges::min_element(turns, {}, distance));
}

bool is_in_order(const engine::World& world, const Viewer& viewer, const engine::Entity& entity) {
  if (!entity.is_actor() || entity.pace.due == engine::never || !viewer.is_among(entity.seen_by)) return false;
  if (!world.has_loose_turns() || world.phase == engine::Phase::waiting) return true;
  return entity.keeper && (!viewer.seat || world.clock_of(*entity.keeper).group == world.clock_of(*viewer.seat).group);
}

}  // namespace

bool has_turn(const engine::World& world, const Viewer& viewer) {
  return viewer.seat && world.turn_of(*viewer.seat) != nullptr;
}

std::optional<engine::OpenTurn> turn_shown(const engine::World& world, const Viewer& viewer) {
  return choose_turn(world, world.open_turns, world.clocks, viewer);
}

std::optional<engine::OpenTurn> turn_shown_before(const engine::World& world, const Viewer& viewer) {
  return choose_turn(world, world.step.open_turns_before, world.step.seats_before, viewer);
}

void write_open_turns(FieldWriter& field) {
  const engine::World& world = field.world();
  field.objects("turns", world.open_turns, [&](const engine::OpenTurn& turn) {
    announcement(world, as_shown(world, field.viewer(), turn)).fields(field);
  });
  if (!world.has_loose_turns()) return;
  std::vector<std::vector<engine::Seat>> fights;
  for (int number = 0; number < std::ssize(world.clocks); ++number) {
    const engine::SeatClock& clock = world.clocks[number];
    if (!clock.is_in_fight || number_of(clock.group) != number) continue;
    std::vector<engine::Seat>& seats = fights.emplace_back();
    engine::each_seat(members_of(world, clock.group), [&](engine::Seat seat) { seats.push_back(seat); });
  }
  field("fights", fights);
}

bool have_open_turns_changed(const engine::World& world, const Viewer& viewer) {
  const auto shown = [&](const engine::OpenTurn& turn) { return as_shown(world, viewer, turn); };
  const auto fight_of = [](const auto& seat) { return std::pair(seat.group, seat.is_in_fight); };
  return !std::ranges::equal(world.open_turns, world.step.open_turns_before, {}, shown, shown) ||
         !std::ranges::equal(world.clocks, world.step.seats_before, {}, fight_of, fight_of);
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
  if (!has_turn_order(world)) return {};
  // The earliest so far, in order, and a place for the one that drops out.
  std::array<engine::Booking, turns_shown + 1> first;
  std::size_t count = 0;
  for (const engine::Entity& entity : world.entities) {
    if (!is_in_order(world, viewer, entity)) continue;
    const engine::Booking booking{entity.pace.due - keepers_time(world, entity),
                                  entity.seat ? engine::BookingKind::seated : engine::BookingKind::unseated, entity.id};
    std::size_t place = count;
    for (; place > 0 && booking < first[place - 1]; --place) first[place] = first[place - 1];
    first[place] = booking;
    count = std::min(count + 1, turns_shown);
  }
  std::vector<engine::EntityId> order(count);
  std::ranges::transform(std::span(first).first(count), order.begin(), &engine::Booking::id);
  return order;
}

void write_orders(FieldWriter& field, engine::Seat seat) {
  const engine::SeatState& state = field.world()[seat];
  field("seat", seat);
  field("queue", state.queue);
  field("held", state.held);
  std::vector<engine::Action> choices;
  choices.reserve(state.choices.size());
  for (const engine::SealedChoice& choice : state.choices)
    choices.push_back(in_team_ids(field.world(), seat, choice.action));
  if (state.answer) choices.push_back(in_team_ids(field.world(), seat, *state.answer));
  if (!choices.empty()) field("choices", choices);
  field.objects("errands", state.errands, [&](const engine::Errand& errand) {
    field("actor", errand.actor);
    field("kind", errand.kind());
    if (errand.kind() == engine::ActionKind::travel) field("at", errand.goal);
    if (field.world().find(errand.leader) != nullptr) field("target", errand.leader);
  });
}

}  // namespace fray::view
