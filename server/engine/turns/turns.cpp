#include "fray/engine/turns/turns.hpp"

#include "fray/engine/ai/monsters.hpp"
#include "fray/engine/model/stats.hpp"
#include "fray/engine/rules/actions/actions.hpp"
#include "fray/engine/rules/actions/casting.hpp"
#include "fray/engine/rules/actions/handling.hpp"
#include "fray/engine/rules/actors/belongings.hpp"
#include "fray/engine/rules/actors/body.hpp"
#include "fray/engine/rules/actors/death.hpp"
#include "fray/engine/rules/actors/statuses.hpp"
#include "fray/engine/rules/bookings.hpp"
#include "fray/engine/rules/formulas/reading.hpp"
#include "fray/engine/rules/outcome.hpp"
#include "fray/engine/rules/script_calls.hpp"
#include "fray/engine/rules/triggers.hpp"
#include "fray/engine/space/perception.hpp"

namespace fray::engine {
namespace {

void spend(World& world, Entity& entity, int cost) {
  // An actor that died in its turn has none to pay for, even if it has come back since.
  if (entity.pace.due != world.tick) return;
  entity.pace.spend(world.tick, cost);
  book_turn(world, entity);
}

void charge_those_waiting(World& world) {
  for (const EntityId id : world.acting.waiting) spend(world, world.get(id), standard_cost);
  world.acting.waiting.clear();
}

void begin(World& world, Entity& entity) {
  if (!entity.actor().slots.empty()) drop_forgotten_skills(world, entity);
  world.effort() += effort_of::actor_turn;
  for (const auto [resource, count] : entity.actor().resources) {
    gain(world, entity, *resource, regen_of(world, entity, *resource));
  }
  set_off(world, When::turn_start, entity);
  // Whoever plays the seat now, a bot may take it over.
  if (entity.seat && world.has_fog()) remember_enemy(world, entity);
}

// Returns whether the member has no more to do in this turn.
bool skip_turn_if_stunned(World& world, Entity& entity) {
  if (bears(entity.actor(), &StatusKind::stun)) spend(world, entity, standard_cost);
  return entity.pace.due != world.tick;
}

void stop_waiting_if_done(World& world, Entity& entity) {
  std::vector<EntityId>& waiting = world.acting.waiting;
  if (!skip_turn_if_stunned(world, entity)) return;
  const auto place = std::ranges::lower_bound(waiting, entity.id);
  if (place != waiting.end() && *place == entity.id) waiting.erase(place);
}

void pursue(World& world, const Pursuit& pursuit) {
  Entity& attacker = world.get(pursuit.attacker);
  if (!attacker.alive() || world.get(pursuit.victim).alive() || world.compass().distance(pursuit.to - attacker.at) != 1)
    return;
  if (world.has_room({pursuit.to, attacker.size}, attacker.id)) move_to(world, attacker, pursuit.to);
}

void fire_deferred(World& world) {
  for (const Deferred& deferred : std::exchange(world.acting.deferred, {})) {
    Entity& caster = world.get(deferred.caster);
    if (caster.alive() && !bears(caster.actor(), &StatusKind::stun)) fire(world, caster, deferred.slot, deferred.aim);
  }
}

void end_turn_of(World& world, Entity& entity) {
  for (Slot& slot : entity.actor().slots) {
    if (!slot.active && slot.cooldown == 0) continue;
    slot = {slot.skill, false, std::max(slot.cooldown - 1, 0), slot.is_forgotten};
    world.note(entity, aspect::readiness);
  }
  if (!entity.actor().slots.empty()) drop_forgotten_skills(world, entity);
  if (!entity.actor().prompts.empty()) close_shops(world, entity);
  // What lasts for the rest of a round ends with it, also for one who has left the field.
  if (!entity.actor().statuses.empty() && (!entity.in_reserve() || world.seals_choices()))
    count_down_statuses(world, entity);
  if (entity.seat && entity.alive()) use_instant_items(world, entity);
}

// Those who join a simultaneous round meanwhile are not visited.
void each_member(World& world, auto&& visit) {
  const std::vector<EntityId> copy = world.seals_choices() ? world.acting.members : std::vector<EntityId>();
  for (const EntityId id : world.seals_choices() ? copy : world.acting.members) visit(world.get(id));
}

void tell_of_phase(World& world, Team team) {
  // Under fog, a phase of monsters would tell that some are left.
  const bool is_secret = team != no_team && world.has_fog() && world.knowledge_of(team) == nullptr;
  if (is_secret || std::exchange(world.opened_at, world.tick) == world.tick) return;
  world.opened_for = team;
  world.emit(event::PhaseBegan{round_at(world, world.tick), team});
}

void gather_members(World& world, const Entity& entity) {
  Acting& acting = world.acting;
  const auto take_in = [&](const Entity& other) {
    if (other.pace.due == world.tick) acting.members.push_back(other.id);
  };
  if (world.seals_choices()) {
    world.each_actor(everyone, take_in);
    return void(std::ranges::sort(acting.members));
  }
  acting.seat = entity.seat;
  if (!entity.seat) return take_in(entity);
  if (!world.has_fixed_turns()) {
    for (const EntityId id : world[*entity.seat].actors) take_in(std::as_const(world).get(id));
    return;
  }
  world.each_actor(only(entity.team), [&](const Entity& other) {
    if (other.seat) take_in(other);
  });
}

}  // namespace

void open_turn(World& world, Entity& entity) {
  Acting& acting = world.acting;
  world.usage = {};
  if (world.has_fixed_turns()) tell_of_phase(world, world.seals_choices() ? no_team : entity.team);
  gather_members(world, entity);
  each_member(world, [&](Entity& member) { begin(world, member); });
  for (const EntityId id : acting.members) {
    if (!skip_turn_if_stunned(world, world.get(id))) acting.waiting.push_back(id);
  }
}

void let_choose(World& world, Entity& entity) {
  if (!entity.alive() || world.acting.awaits(entity.id) || entity.pace.speed == 0 ||
      bears(entity.actor(), &StatusKind::stun))
    return;
  entity.pace.due = world.tick;
  std::vector<EntityId>& waiting = world.acting.waiting;
  waiting.insert(std::ranges::upper_bound(waiting, entity.id), entity.id);
}

void take_action(World& world, Entity& entity, const Action& action) {
  ActionNotes& notes = world.step.action;
  notes.refold_failed = notes.touched_unseen = notes.own_script_failed = notes.march_is_final = false;
  world.usage.reactions = 0;
  const int cost = cost_of(world, entity, action);
  perform(world, entity, action);
  if (cost > 0) spend(world, entity, cost);
  stop_waiting_if_done(world, entity);
  drop_those_who_cannot_act(world);
}

void make_all_wait(World& world) {
  // As with any action, reactions are counted afresh.
  if (!world.acting.waiting.empty()) world.usage.reactions = 0;
  charge_those_waiting(world);
}

void drop_those_who_cannot_act(World& world) {
  for (const EntityId id : world.step.action.hindered) {
    // It may have been noted as an earlier turn closed, and have left the battle since.
    if (world.acting.awaits(id)) stop_waiting_if_done(world, world.get(id));
  }
  world.step.action.hindered.clear();
}

void drop_all_who_cannot_act(World& world) {
  world.step.action.hindered = world.acting.waiting;
  drop_those_who_cannot_act(world);
}

void close_turn(World& world) {
  Acting& acting = world.acting;
  if (!acting.waiting.empty()) charge_those_waiting(world);
  // The rest of a phase or a round does not take a victory away.
  const bool is_decided = world.has_fixed_turns() && decided_outcome(world);
  if (is_decided) acting.deferred.clear();
  if (!acting.deferred.empty()) fire_deferred(world);
  world.indexes.scaled.clear();
  if (world.pack().uses.events.has(When::turn_end) && !is_decided) {
    each_member(world, [&](const Entity& member) {
      world.usage.reactions = 0;
      set_off(world, When::turn_end, member);
    });
  }
  settle_ledgers(world);
  if (!acting.pursuits.empty()) {
    for (const Pursuit& pursuit : std::exchange(acting.pursuits, {})) pursue(world, pursuit);
  }
  // What is applied from here on is no part of this turn. The list's memory is kept for the next one.
  const Seats seats = seats_in_turn(world);
  acting.seat.reset();
  acting.marched.clear();
  acting.waiting.swap(acting.members);
  for (const EntityId id : acting.waiting) end_turn_of(world, world.get(id));
  acting.waiting.clear();
  settle_ledgers(world);
  ask_victory_script(world);
  settle_ledgers(world);
  each_seat(seats, [&](Seat seat) {
    ++world.seat_turns;
    world.crowded_at.reset();
    world[seat].free_actions = 0;
    end_open_turn(world, seat);
  });
}

Action choice_of_monster(World& world, Entity& entity, int taken) {
  Action action = ai::monster_action(world, entity);
  // A script may have done anything to its own actor.
  drop_those_who_cannot_act(world);
  if (!world.acting.awaits(entity.id)) return action;

  const bool may_be_free = taken < limits::free_actions_per_ai_turn;
  if (check(world, world.effort(), entity, action) || (!may_be_free && cost_of(world, entity, action) == 0))
    action = Action::wait();
  return action;
}

void play_monster_turn(World& world, Entity& entity) {
  open_turn(world, entity);
  for (int taken = 0; world.acting.awaits(entity.id); ++taken) {
    const Action action = choice_of_monster(world, entity, taken);
    if (world.acting.awaits(entity.id)) take_action(world, entity, action);
  }
  close_turn(world);
}

}  // namespace fray::engine
