#include "fray/engine/turns/orders.hpp"

#include "fray/engine/ai/tactics.hpp"
#include "fray/engine/rules/actions/actions.hpp"
#include "fray/engine/rules/actions/aiming.hpp"
#include "fray/engine/space/fog.hpp"
#include "fray/engine/turns/choices.hpp"
#include "fray/engine/turns/errands.hpp"
#include "fray/engine/turns/turn_checker.hpp"
#include "fray/engine/turns/turns.hpp"

namespace fray::engine {
namespace {

bool has_orders(const SeatState& seat) { return !seat.queue.empty() || seat.held || !seat.errands.empty(); }

void tell(World& world, Seat seat, Event event) { world.emit(std::move(event), only(world.team_of(seat))); }

Verdict check_now(const World& world, const History& history, Meter& meter, Seat seat, const Action& action) {
  if (!is_errand(action) || one_to_answer(world, seat) != nullptr)
    return TurnChecker(world, history, meter, seat).check_with_scripts(action);
  const EntityId id = actor_for(world, seat, action);
  if (!is_awaited(world, seat, id)) return out_of_turn("it is not that actor's turn");
  return check_errand(world, meter.effort, world.get(id), action);
}

void act_now(World& world, History& history, Seat seat, const Action& action) {
  // These two have no end in sight, so a player who takes over does not want them back.
  const EntityId actor = actor_for(world, seat, action);
  const auto is_replaced = [&](const Errand& old) {
    return old.actor == actor && (is_errand(action) || old.explores || old.leader != EntityId::none);
  };
  const bool had_errand = std::erase_if(world[seat].errands, is_replaced) > 0;
  if (is_errand(action)) world[seat].errands.push_back(begin_errand(world, world.effort(), world.get(actor), action));
  if (had_errand || is_errand(action)) tell(world, seat, event::OrdersChanged{seat});
  if (!is_errand(action)) act(world, history, seat, action);
}

bool attempt(World& world, History& history, Seat seat, const Action& action) {
  if (!can_act(world, seat) || TurnChecker(world, history, world.step.meter, seat).check(action)) return false;
  act(world, history, seat, action);
  return true;
}

void run_queued(World& world, History& history, Seat seat) {
  std::vector<Action>& queue = world[seat].queue;
  const Action queued = std::move(queue.front());
  queue.erase(queue.begin());
  const Action action = in_true_ids(world, seat, queued);
  const Verdict refusal = check_now(world, history, world.step.meter, seat, action);
  tell(world, seat,
       event::Dequeued{seat, queued, refusal ? Fate::refused : Fate::ran, std::string(refusal ? refusal->reason : "")});
  tell(world, seat, event::OrdersChanged{seat});
  if (!refusal) act_now(world, history, seat, action);
}

void run_errands(World& world, History& history, Seat seat) {
  std::vector<Errand>& errands = world[seat].errands;
  for (auto errand = errands.begin(); errand != errands.end() && can_act(world, seat);) {
    const EntityId actor = errand->actor;
    if (!world.acting_of(seat).awaits(actor)) {
      ++errand;
      continue;
    }
    auto next = go_on(world, world.effort(), *errand);
    if (Action* action = std::get_if<Action>(&next)) {
      if (keeps_turn_open(world, *errand, *action)) {
        errand->turns = 0;
        ++errand;
        continue;
      }
      action->actor = actor;
      if (attempt(world, history, seat, *action)) continue;
      next = Halt::blocked;
    }
    errand = errands.erase(errand);
    tell(world, seat, event::Halted{actor, std::get<Halt>(next)});
    tell(world, seat, event::OrdersChanged{seat});
  }
}

void cast_held(World& world, History& history, Seat seat, const Action& held, EntityId id, bool free_ones) {
  for (const int slot : held.slots) {
    const Entity& entity = world.get(id);
    Action action = Action::cast(slot);
    action.actor = id;
    const Ability* skill = ability_of(entity, action);
    if (skill == nullptr || (skill->cost == 0) != free_ones) continue;
    if (targeting_of(world, *skill) == Targeting::direction) {
      action.direction =
          held.aim.value_or(held.direction.value_or(world.compass().heading(entity.at - entity.previous)));
      attempt(world, history, seat, action);
      continue;
    }
    for (const Action& aimed : ai::ways_to_aim(world, world.effort(), entity, *skill, action)) {
      if (attempt(world, history, seat, aimed)) break;
    }
  }
}

// A skill that costs energy takes the turn in place of the move.
void run_held(World& world, History& history, Seat seat) {
  const Action held = in_true_ids(world, seat, *world[seat].held);
  for (const EntityId id : std::vector(world.acting_of(seat).waiting)) {
    if (held.actor != EntityId::none && held.actor != id) continue;
    cast_held(world, history, seat, held, id, true);
    cast_held(world, history, seat, held, id, false);
    if (!held.direction) continue;
    // Held against a wall at an angle, an actor slides along it.
    const Cell way = offset(*held.direction);
    for (const Cell part : {way, Cell{way.x, 0}, Cell{0, way.y}}) {
      if (part != Cell{} &&
          attempt(world, history, seat, {.kind = ActionKind::move, .direction = heading(part), .actor = id}))
        break;
    }
  }
}

Verdict check_order(const World& world, const Command& command) {
  const SeatState& seat = world[command.seat];
  if (command.action.kind == ActionKind::withdraw)
    return has_orders(seat) || has_sealed_anything(seat) ? Verdict() : illegal("there is nothing to withdraw");
  if (!has_living_actor(world, seat)) return illegal("you have no living actor");
  if (command.action.kind == ActionKind::hold)
    return world.in_real_time() ? Verdict() : illegal("only a real-time battle has hold");
  return std::ssize(seat.queue) < limits::queued_commands ? Verdict() : illegal("the queue is full");
}

bool is_order(const World& world, const Command& command) {
  // An answer does not wait for a turn, which the dead never get.
  const OpenTurn* turn = world.turn_of(command.seat);
  if (command.action.kind == ActionKind::choose && turn != nullptr && turn->is_required) return false;
  return command.queue || command.action.kind == ActionKind::hold || command.action.kind == ActionKind::withdraw;
}

}  // namespace

Verdict check_command(const World& world, const History& history, Meter& meter, const Command& command) {
  if (is_order(world, command)) return check_order(world, command);
  if (world.in_real_time() && one_to_answer(world, command.seat) == nullptr)
    return out_of_turn("in real time, a command must be queued or held");
  if (world.turn_of(command.seat) == nullptr) return out_of_turn("it is not your turn");
  return check_now(world, history, meter, command.seat, in_true_ids(world, command.seat, command.action));
}

void accept_command(World& world, History& history, const Command& command) {
  const auto& [seat, action, queue, by_bot] = command;
  if (!is_order(world, command)) return act_now(world, history, seat, in_true_ids(world, seat, action));
  if (action.kind == ActionKind::withdraw) {
    unseal_all(world, seat);
    return withdraw_orders(world, seat, Fate::withdrawn);
  }
  if (action.kind != ActionKind::hold) {
    world[seat].queue.push_back(action);
  } else if (action.direction || !action.slots.empty()) {
    world[seat].held = action;
  } else {
    world[seat].held.reset();
  }
  tell(world, seat, event::OrdersChanged{seat});
}

void follow_orders(World& world, History& history, Seat seat) {
  while (!world[seat].queue.empty() && can_act(world, seat)) run_queued(world, history, seat);
  // In real time the turn closes in this step, and only a queued command could have cancelled anything.
  if (world.in_real_time()) history.of_turn.give_up();
  run_errands(world, history, seat);
  if (world[seat].held) run_held(world, history, seat);
}

void withdraw_orders(World& world, Seat seat, Fate fate) {
  SeatState& state = world[seat];
  if (!has_orders(state)) return;
  const std::string reason = fate == Fate::refused ? "you have no more turns" : "";
  for (const Action& action : std::exchange(state.queue, {}))
    tell(world, seat, event::Dequeued{seat, action, fate, reason});
  state.held.reset();
  state.errands.clear();
  tell(world, seat, event::OrdersChanged{seat});
}

void drop_stale_orders(World& world) {
  for (int seat = 0; seat < std::ssize(world.seats); ++seat) {
    const SeatState& state = world.seats[seat];
    if (world.phase == Phase::finished) unseal_all(world, static_cast<Seat>(seat));
    if (has_orders(state) && (world.phase == Phase::finished || !has_living_actor(world, state))) {
      withdraw_orders(world, static_cast<Seat>(seat), Fate::refused);
    }
  }
}

Action in_true_ids(const World& world, Seat seat, Action action) {
  if (!world.has_fog()) return action;
  action.actor = id_behind(world, world.team_of(seat), action.actor);
  action.target = id_behind(world, world.team_of(seat), action.target);
  return action;
}

void give_team_ids(const World& world, Seat seat, Action& action) {
  if (!world.has_fog()) return;
  action.actor = alias_of(world, world.team_of(seat), action.actor);
  action.target = alias_of(world, world.team_of(seat), action.target);
}

Action in_team_ids(const World& world, Seat seat, Action action) {
  give_team_ids(world, seat, action);
  return action;
}

}  // namespace fray::engine
