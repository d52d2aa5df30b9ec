#include "fray/engine/rules/actors/death.hpp"

#include "fray/engine/rules/actions/casting.hpp"
#include "fray/engine/rules/actors/belongings.hpp"
#include "fray/engine/rules/actors/health.hpp"
#include "fray/engine/rules/actors/statuses.hpp"
#include "fray/engine/rules/auras.hpp"
#include "fray/engine/rules/effects/applying.hpp"
#include "fray/engine/rules/life_cycle.hpp"
#include "fray/engine/rules/objects/objects.hpp"
#include "fray/engine/rules/triggers.hpp"

namespace fray::engine {
namespace {

void drop_loot(World& world, Entity& fallen) {
  for (const Loot& loot : fallen.actor().kind->loot) {
    if (!world.has_map() || !world.roller(fallen).chance(loot.chance)) continue;
    const Ability* item = loot.table != nullptr ? draw_item(world, *loot.table, fallen) : loot.item;
    if (item != nullptr) spawn(world, make_pickup(*item, loot.count, fallen.at));
  }
}

void reward(World& world, Entity& killer, const Entity& fallen) {
  if (!killer.is_actor() || !hostile(killer, fallen)) return;
  killer.actor().kills = as_amount(killer.actor().kills + 1);
  world.note(killer, aspect::growth);
  const int experience = fallen.actor().kind->experience;
  if (experience == 0) return;
  for (const SeatState& seat : world.seats) {
    for (const EntityId id : seat.actors) {
      Entity& hero = world.get(id);
      if (hero.team == killer.team && hero.alive()) gain_experience(world, hero, experience);
    }
  }
}

// Its statuses end first, so that one which revives it does so once. What is no status's runs only if it stays dead.
void set_off_death(World& world, Entity& fallen, const Entity* killer, const Occasion& occasion) {
  const std::vector<DueTrigger> triggers = triggers_of(world, fallen, When::death);
  end_statuses(world, fallen, [](const StatusInstance& /*status*/) { return true; });
  update_auras_on(world, fallen.id);
  for (const DueTrigger& due : triggers) {
    if (due.holding.owner == Owner::status || !fallen.actor().ledger.alive())
      run_trigger(world, due, fallen, killer, occasion);
  }
}

// Under loose turns, the last of a fight's open turns that has touched a ledger settles it.
bool is_in_an_allys_open_turn(const World& world, EntityId id) {
  return std::ranges::any_of(world.clocks, [&](const SeatClock& clock) {
    return clock.group == world.step.running && std::ranges::binary_search(clock.unsettled, id);
  });
}

}  // namespace

void follow_up_death(World& world, Entity& victim, Entity* killer, const Occasion& occasion) {
  for (Entity* fallen : pool_of(world, victim)) {
    interrupt(world, *fallen);
    set_off_death(world, *fallen, killer, occasion);
    if (fallen->actor().ledger.alive()) continue;

    drop_loot(world, *fallen);
    if (killer != nullptr) reward(world, *killer, *fallen);
    if (killer != nullptr && killer->alive() && killer != fallen) {
      const bool was_dead = !fallen->alive();
      set_off(world, When::kill, *killer, fallen, occasion);
      if (was_dead && fallen->alive()) continue;
    }
    const Actor& actor = fallen->actor();
    const bool is_needed = fallen->seat || actor.vital || !actor.ref.empty() || actor.pool != EntityId::none;
    if (!actor.kind->leaves_corpse && !is_needed) remove(world, *fallen);
  }
}

void settle_touched_ledgers(World& world) {
  // What deaths set off goes into fresh ledgers. Each round is a reaction deeper, so the rounds come to an end.
  const int depth = world.step.action.reaction_depth;
  for (; !world.unsettled.empty(); ++world.step.action.reaction_depth) {
    std::ranges::sort(world.unsettled);
    if (world.has_loose_turns())
      world.unsettled.erase(std::ranges::unique(world.unsettled).begin(), world.unsettled.end());
    const auto round = std::ssize(world.unsettled);
    for (int index = 0; index < round; ++index) {
      if (is_in_an_allys_open_turn(world, world.unsettled[index])) continue;
      Entity& entity = world.get(world.unsettled[index]);
      Factor last_blow;
      for (const Factor& factor : entity.actor().ledger.factors()) {
        if (factor.change != Change::damage || factor.applied == 0) continue;
        last_blow = {
            .source = factor.source, .type = factor.type, .critical = factor.critical, .applied = factor.applied};
      }
      if (!settle(world, entity)) continue;
      follow_up_death(world, entity, world.find(last_blow.source.by),
                      {.source = {last_blow.source.what},
                       .dealt = last_blow.applied,
                       .type = static_cast<const DamageType*>(last_blow.type),
                       .cause = last_blow.source.cause,
                       .critical = last_blow.critical});
    }
    world.unsettled.erase(world.unsettled.begin(), world.unsettled.begin() + round);
  }
  world.step.action.reaction_depth = depth;
}

void kill_outright(World& world, Entity& entity) {
  if (!entity.alive()) return;
  Ledger& ledger = ledger_to_change(world, entity);
  ledger.set_invincible(false);
  add_factor(world, entity, {.asked = ledger.hp(), .source = {.cause = Cause::resignation}});
  settle(world, entity);
  for (Entity* member : pool_of(world, entity)) {
    interrupt(world, *member);
    update_auras_on(world, member->id);
  }
}

}  // namespace fray::engine
