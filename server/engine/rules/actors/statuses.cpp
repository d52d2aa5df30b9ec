#include "fray/engine/rules/actors/statuses.hpp"

#include "fray/engine/model/stats.hpp"
#include "fray/engine/rules/actions/casting.hpp"
#include "fray/engine/rules/actors/belongings.hpp"
#include "fray/engine/rules/actors/health.hpp"
#include "fray/engine/rules/auras.hpp"
#include "fray/engine/rules/bookings.hpp"
#include "fray/engine/rules/effects/applying.hpp"
#include "fray/engine/rules/effects/scaling.hpp"
#include "fray/engine/rules/formulas/evaluator.hpp"
#include "fray/engine/rules/triggers.hpp"

namespace fray::engine {
namespace {

void renew(StatusInstance& status, const NewStatus& added, const StatusInstance& fresh, Hp most_shield) {
  const Stacking stacking = added.kind.stacking;
  if (!status.turns || !fresh.turns) {
    status.turns.reset();
  } else if (stacking == Stacking::extend) {
    status.turns = std::min(*status.turns + std::max(*added.turns, 1), limits::duration);
  } else {
    status.turns = std::max(*status.turns, *fresh.turns);
  }
  if (stacking == Stacking::stack) status.stacks = std::min(status.stacks + added.stacks, added.kind.max_stacks);
  status.shield = std::max(
      status.shield, stacking == Stacking::stack ? std::min(status.shield + fresh.shield, most_shield) : fresh.shield);
  status.by = fresh.by;
}

void change_speed(World& world, Entity& entity, int speed) {
  world.note(entity, aspect::speed);
  if (!entity.alive()) {
    entity.pace.speed = speed;
    return;
  }
  const Tick now = world.tick_for(entity);
  entity.pace.change_speed(now, speed);
  if (entity.pace.due != now) book_turn(world, entity);
}

void tell_of_gain(World& world, Entity& bearer, const StatusKind& kind, EntityId giver) {
  world.emit(event::StatusAdded{{bearer.id, &kind}}, bearer.seen_by);
  world.note(bearer, aspect::statuses);
  if (kind.stun) {
    interrupt(world, bearer);
    world.note_hindered(bearer.id);
  }
  apply_stat_change(world, bearer, {Cause::status, giver, &kind});
}

void erase_status(World& world, Entity& bearer, const StatusKind& kind) {
  std::erase_if(bearer.actor().statuses, [&](const StatusInstance& status) { return status.kind == &kind; });
  world.emit(event::StatusEnded{{bearer.id, &kind}}, bearer.seen_by);
  world.note(bearer, aspect::statuses);
  apply_stat_change(world, bearer, {.cause = Cause::status, .what = &kind});
}

const StatusInstance* find_status(const std::vector<StatusInstance>& statuses, const StatusKind* kind) {
  const auto found = std::ranges::find(statuses, kind, &StatusInstance::kind);
  return found != statuses.end() ? &*found : nullptr;
}

StatusInstance* find_status(Entity& bearer, const StatusKind* kind) {
  return const_cast<StatusInstance*>(find_status(bearer.actor().statuses, kind));
}

}  // namespace

void add_status(World& world, Entity& giver, Entity& bearer, const NewStatus& added) {
  if (!bearer.alive()) return;
  StatusInstance fresh{&added.kind, giver.id, added.turns};
  // The close of a turn that is already under way does not count.
  if (added.turns) fresh.turns = std::max(*added.turns + (world.is_in_a_turn(bearer) ? 1 : 0), 1);
  if (added.kind.stacking == Stacking::stack) fresh.stacks = std::min(added.stacks, added.kind.max_stacks);
  if (added.kind.shield)
    fresh.shield = added.shield ? *added.shield : rolling(world).amount(*added.kind.shield, {giver, bearer});
  Hp most_shield = limits::hp;
  if (world.rules().stacks_shields && !added.shield) {
    most_shield = as_amount(std::int64_t{fresh.shield} * added.kind.max_stacks);
    fresh.shield = as_amount(std::int64_t{fresh.shield} * fresh.stacks);
  }

  std::vector<StatusInstance>& statuses = bearer.actor().statuses;
  if (StatusInstance* borne = find_status(bearer, &added.kind); borne == nullptr) {
    if (std::ssize(statuses) >= limits::statuses) return;
    statuses.push_back(fresh);
  } else if (borne->is_of_aura) {
    *borne = fresh;
  } else {
    if (added.kind.stacking == Stacking::ignore) return;
    renew(*borne, added, fresh, most_shield);
  }
  tell_of_gain(world, bearer, added.kind, giver.id);
  if (added.kind.passives.aura) update_auras(world, bearer);
}

void end_statuses(World& world, Entity& bearer, const std::function<bool(const StatusInstance&)>& ends) {
  const std::vector<StatusInstance>& statuses = bearer.actor().statuses;
  const auto is_ending = [&](const StatusInstance& status) {
    return !status.trait && !status.is_of_aura && ends(status);
  };
  while (true) {
    const auto ending = std::ranges::find_if(statuses, is_ending);
    if (ending == statuses.end()) return;
    const StatusKind& kind = *ending->kind;
    erase_status(world, bearer, kind);
    if (kind.passives.aura) update_auras_of(world, bearer);
    update_auras_on(world, bearer.id);
  }
}

void remove_stacks(World& world, Entity& bearer, const StatusKind& kind, int stacks) {
  StatusInstance* status = find_status(bearer, &kind);
  if (status == nullptr || status->trait || status->is_of_aura || stacks == 0) return;
  if (stacks >= status->stacks)
    return end_statuses(world, bearer, [&](const StatusInstance& it) { return it.kind == &kind; });
  status->stacks -= stacks;
  world.note(bearer, aspect::statuses);
  apply_stat_change(world, bearer, {.cause = Cause::status, .what = &kind});
}

void keep_aura_statuses(World& world, const Entity& bearer, const std::vector<StatusInstance>& due) {
  const std::vector<StatusInstance>& statuses = bearer.actor().statuses;
  const auto is_out_of_reach = [&](const StatusInstance& it) {
    return it.is_of_aura && find_status(due, it.kind) == nullptr;
  };
  for (auto lost = std::ranges::find_if(statuses, is_out_of_reach); lost != statuses.end();
       lost = std::ranges::find_if(statuses, is_out_of_reach))
    erase_status(world, world.get(bearer.id), *lost->kind);

  for (const StatusInstance& status : due) {
    const StatusInstance* borne = find_status(statuses, status.kind);
    if (borne != nullptr ? !borne->is_of_aura || *borne == status : std::ssize(statuses) >= limits::statuses) continue;
    Entity& changing = world.get(bearer.id);
    if (borne == nullptr) {
      changing.actor().statuses.push_back(status);
      tell_of_gain(world, changing, *status.kind, status.by);
    } else if (std::exchange(*find_status(changing, status.kind), status).stacks != status.stacks) {
      world.note(changing, aspect::statuses);
      apply_stat_change(world, changing, {Cause::status, status.by, status.kind});
    }
  }
}

void apply_stat_change(World& world, Entity& entity, const Source& source) {
  Actor& actor = entity.actor();
  world.note(entity, aspect::stats | aspect::resources);
  if (const int speed = speed_of(world.pack(), entity); speed != entity.pace.speed) change_speed(world, entity, speed);
  if (const Hp max_hp = max_hp_of(world.pack(), entity); max_hp != actor.own_max_hp) {
    add_factor(world, entity, {Change::max_hp, max_hp - std::exchange(actor.own_max_hp, max_hp), source});
  }
  for (auto& [resource, count] : actor.resources) count = std::min(count, capacity_for(world, entity, *resource));

  update_invincibility(world, entity);
  rescale(world, entity);
}

void end_spent_shields(World& world, Entity& bearer) {
  end_statuses(world, bearer, [](const StatusInstance& status) { return status.kind->shield && status.shield == 0; });
}

void count_down_statuses(World& world, Entity& bearer) {
  std::vector<StatusInstance> expired;
  for (StatusInstance& status : bearer.actor().statuses) {
    if (!status.turns) continue;
    world.note(bearer, aspect::statuses);
    if (--*status.turns == 0) expired.push_back(status);
  }
  if (expired.empty()) return;
  end_statuses(world, bearer, [](const StatusInstance& status) { return status.turns == 0; });
  for (const StatusInstance& status : expired) {
    for (const Trigger& trigger : status.kind->passives.triggers) {
      if (trigger.when == When::expire) run_trigger(world, {&trigger, holding_of(bearer, status)}, bearer, nullptr, {});
    }
  }
}

}  // namespace fray::engine
