#include "fray/engine/codec/soundness.hpp"

#include "fray/engine/model/items.hpp"

namespace fray::engine {
namespace {

// Far beyond any map or match, and far from overflowing.
constexpr int furthest_cell = 1 << 20;
constexpr std::int64_t longest_count = std::int64_t{1} << 40;

void require_between(std::int64_t least, std::int64_t most, auto... values) {
  require(((values >= least && values <= most) && ...), "a save's numbers are in range");
}

// Under loose turns, what happened under another clock may lie before tick 0.
void require_tick(auto... ticks) { require_between(-longest_count, longest_count, ticks...); }

void require_near(Cell cell) { require_between(-furthest_cell, furthest_cell, cell.x, cell.y); }

void require_sound_body(const Actor& actor) {
  require_between(0, limits::hp, actor.own_max_hp, actor.experience, actor.kills);
  for (const auto& stat : actor.stats) require_between(-limits::hp, limits::hp, stat.count);
  for (const auto& resource : actor.resources) require_between(0, limits::hp, resource.count);
  require_between(0, limits::endless, actor.last_serial);
  std::string_view zone;
  for (const Item& item : actor.items) {
    require_between(1, item.serial == 0 ? limits::item_count : 1, item.count);
    const std::string_view next = item.zone != nullptr ? item.zone->name : std::string_view();
    require(std::exchange(zone, next) <= next && has_zone(actor, item.zone), "a save's items are in their zones");
    require(item.zone == nullptr || item.serial != 0, "a save has stacks only in bags");
  }
  for (const OpenPrompt& open : actor.prompts) {
    require(open.prompt->is_of_reserve != open.candidates.empty(), "a save's prompts have their candidates");
    for (const int place : open.offered) require_between(0, std::ssize(open.prompt->options) - 1, place);
  }
  for (const Slot& slot : actor.slots) require_between(0, limits::hp, slot.cooldown);
  for (const Windup& windup : actor.windups) {
    require_between(0, std::ssize(actor.slots) - 1, windup.slot);
    require_tick(windup.fires);
    require_near(windup.aim.cell);
  }
  for (const StatusInstance& status : actor.statuses) {
    require_between(0, limits::hp, status.turns.value_or(0), status.shield);
    require_between(1, limits::stacks, status.stacks);
  }
}

void require_sound_body(const Object& object) { require_tick(object.since, object.turned, object.born); }
void require_sound_body(const Pickup& pickup) { require_between(1, limits::item_count, pickup.count); }

void require_sound_entity(const World& world, const Entity& entity) {
  require_near(entity.at);
  require_between(1, limits::entity_side, entity.size.width, entity.size.height);
  require_between(0, limits::speed, entity.pace.speed);
  require_between(0, limits::hp, entity.pace.energy);
  require_between(0, longest_count, entity.draws);
  require_between(0, limits::duration, entity.pace.period, entity.pace.first);
  for (const Tick tick : {entity.pace.since, entity.pace.due, entity.starts}) require_tick(tick == never ? 0 : tick);
  require(entity.pace.since != never, "a save's numbers are in range");
  if (entity.keeper) require_between(0, std::ssize(world.clocks) - 1, number_of(*entity.keeper));
  if (entity.seat) require_between(0, std::ssize(world.seats) - 1, number_of(*entity.seat));
  std::visit([](const auto& body) { require_sound_body(body); }, entity.body);
}

void require_sound_turn(const World& world, const Acting& turn) {
  for (const Deferred& deferred : turn.deferred) {
    require_between(0, std::ssize(world.get(deferred.caster).actor().slots) - 1, deferred.slot);
    require_near(deferred.aim.cell);
  }
}

void require_sound_choice(const World& world, const Action& action) {
  require(world.seals_choices() && world.get(action.actor).is_actor(), "a save's choices are its actors'");
  require_near(action.at.value_or(Cell{}));
}

void require_sound_changes(const World& world) {
  for (const auto& [cell, glyph] : world.changed_cells) {
    const std::optional<Tile> tile = glyph.size() == 1 ? world.pack().tiles.with_glyph(glyph[0]) : std::nullopt;
    require(tile && tile != Tile::none && world.terrain[cell] != Tile::none, "a save changes cells of its map");
  }
}

void require_sound_usage(const TurnUsage& usage) {
  require_between(0, longest_count, usage.scripts.work);
  require_between(0, limits::endless, usage.scripts.calls_within, usage.reactions, usage.items_moved);
}

void require_sound_clocks(const World& world) {
  const std::size_t clocks = world.scenario().turns == Turns::loose ? world.seats.size() : 0;
  require(world.clocks.size() == clocks && world.set_aside_usage.size() == clocks, "a save has its seats' clocks");
  require(clocks == 0 || world.acting == Acting{}, "a save's turns are set aside");
  std::ranges::for_each(world.set_aside_usage, require_sound_usage);
  for (int seat = 0; seat < std::ssize(world.clocks); ++seat) {
    const SeatClock& clock = world.clocks[seat];
    require_between(0, longest_count, clock.now, clock.shown, clock.turn_tick);
    require_between(0, seat, number_of(clock.group));
    require_between(-limits::bot_arrears, limits::bot_arrears, world.seats[seat].ticks_behind);
    require(clock.turn.seat ? number_of(*clock.turn.seat) == seat : clock.turn == Acting{},
            "a save's turns are their seats'");
    require_sound_turn(world, clock.turn);
  }
}

}  // namespace

void require_sound(const World& world, const std::vector<Move>& moves) {
  for (const Move& move : moves) {
    require_between(0, std::ssize(world.clocks) - 1, number_of(move.seat));
    require_between(0, move.kind == MoveKind::pass_time ? limits::endless : longest_count, move.amount);
    require_between(0, limits::endless, number_of(move.last_id), move.ids);
  }
}

void require_sound(const World& world) {
  require_between(0, longest_count, world.tick, world.clock, world.draws, world.furthest_tick);
  require_sound_usage(world.usage);
  require_between(0, limits::endless, world.rounds_begun);
  require(std::ssize(world.seats) == world.scenario().seats, "a save has its scenario's seats");
  for (const SeatState& seat : world.seats) {
    require_between(0, limits::free_actions_per_turn, seat.free_actions);
    for (const SealedChoice& choice : seat.choices) require_sound_choice(world, choice.action);
    if (seat.answer) require_sound_choice(world, *seat.answer);
    for (const Errand& errand : seat.errands) {
      require_between(0, limits::endless, errand.turns, errand.waited);
      require_near(errand.goal.value_or(Cell{}));
      std::ranges::for_each(errand.route, require_near);
    }
  }
  require_sound_clocks(world);
  for (const OpenTurn& turn : world.open_turns) {
    const Acting& acting = world.acting_of(turn.seat);
    require(turn.is_required || (world.has_fixed_turns() ? !acting.members.empty() : turn.seat == acting.seat),
            "a save's open turn is under way");
  }
  require_between(0, longest_count, world.opened_at);
  require_sound_changes(world);
  require_between(0, std::ssize(world.scenario().waves), world.waves_called);
  EntityId previous = EntityId::none;
  for (const auto* entities : {&world.entities, &world.arriving}) {
    if (world.has_loose_turns()) previous = EntityId::none;
    for (const Entity& entity : *entities) {
      require(std::exchange(previous, entity.id) < entity.id && entity.id <= world.last_id, "a save's ids rise");
      require_sound_entity(world, entity);
    }
  }
  require_sound_turn(world, world.acting);
  for (const Knowledge& knowledge : world.knowledge) {
    for (const Run& run : knowledge.visible) {
      require_near(run.first);
      require_between(1, furthest_cell, run.length);
    }
  }
}

}  // namespace fray::engine
