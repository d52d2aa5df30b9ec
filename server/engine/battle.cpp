#include "fray/engine/battle.hpp"

#include "fray/engine/actions.hpp"
#include "fray/engine/actors.hpp"
#include "fray/engine/life_cycle.hpp"
#include "fray/engine/outcome.hpp"
#include "fray/engine/turns.hpp"

namespace fray::engine {
namespace {

constexpr Refusal out_of_turn(std::string_view reason) { return {RefusalCode::not_your_turn, reason}; }
constexpr std::string_view no_free_actions_left = "this turn has no free actions left";

}  // namespace

Battle::Battle(const Setup& setup) : world_(setup) {
  for (const Spawn& actor : setup.scenario->spawns) spawn(world_, make_actor(actor, setup.pack->death));
  join_and_leave(world_);
}

Verdict Battle::apply(const Input& input) {
  return std::visit([this](const auto& which) { return accept(which); }, input);
}

Verdict Battle::accept(const Start& /*start*/) {
  if (world_.status != Status::waiting) return illegal("the match has already started");
  world_.status = Status::running;
  world_.events = {event::Started{}};
  run_turns(world_);
  return {};
}

Verdict Battle::accept(const Advance& /*advance*/) {
  if (!needs_advance()) return illegal("there is no run of turns to continue");
  world_.events.clear();
  run_turns(world_);
  return {};
}

Verdict Battle::accept(const Command& command) {
  if (const Verdict refusal = check_turn(command)) return refusal;
  const Action& action = command.action;
  if (action.kind == ActionKind::cancel && free_actions_ < limits::free_actions_per_turn) {
    const Verdict refusal = takeback_.cancel(world_, action);
    if (!refusal) ++free_actions_;
    return refusal;
  }
  if (const Verdict refusal = check_action(action)) return refusal;

  world_.events.clear();
  Entity& entity = world_.get(world_.turn->actor);
  if (!is_free(entity, action)) {
    end_turn(perform(world_, entity, action));
    return {};
  }
  takeback_.perform(world_, action);
  ++free_actions_;
  if (!entity.alive() || decided_outcome(world_)) end_turn(standard_cost);
  return {};
}

Verdict Battle::check_turn(const Command& command) const {
  if (world_.status == Status::waiting) return out_of_turn("the match has not started");
  if (world_.status == Status::finished) return out_of_turn("the match is over");
  if (!world_.turn || world_.turn->seat != command.seat) return out_of_turn("it is not your turn");
  const EntityId actor = command.action.actor;
  if (actor != EntityId::none && actor != world_.turn->actor) return out_of_turn("it is not that actor's turn");
  return {};
}

Verdict Battle::check_action(const Action& action) const {
  const bool spent = free_actions_ == limits::free_actions_per_turn;
  if (action.kind == ActionKind::cancel) {
    return spent ? Refusal{RefusalCode::cancel_refused, no_free_actions_left} : takeback_.check_cancel(world_, action);
  }
  const Entity& entity = world_.get(world_.turn->actor);
  if (const Verdict refusal = check(world_, entity, action)) return refusal;
  if (spent && is_free(entity, action)) return illegal(no_free_actions_left);
  return {};
}

void Battle::end_turn(int cost) {
  takeback_ = {};
  free_actions_ = 0;
  close_turn(world_, world_.get(world_.turn->actor), cost);
  run_turns(world_);
}

std::vector<Action> Battle::legal_actions() const {
  std::vector<Action> legal;
  if (!world_.turn) return legal;
  const Actor& actor = world_.get(world_.turn->actor).actor();
  legal.reserve(directions.size() + 1 + actor.slots.size() + actor.items.size());
  const auto offer = [&](Action action) {
    if (!check_action(action)) legal.push_back(std::move(action));
  };
  for (const Direction direction : directions) offer(Action::move(direction));
  offer(Action::wait());
  for (int slot = 0; slot < std::ssize(actor.slots); ++slot) {
    offer(actor.slots[slot].active ? Action::cancel(slot) : Action::cast(slot));
  }
  for (const ItemStack& stack : actor.items) offer(Action::use(stack.item->name));
  return legal;
}

}  // namespace fray::engine
