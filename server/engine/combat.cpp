#include "fray/engine/combat.hpp"

#include "fray/engine/actors.hpp"
#include "fray/engine/health.hpp"

namespace fray::engine {
namespace {

void strike(World& world, Entity& striker, Entity& target, Cause cause) {
  world.emit(event::Attacked{striker.id, target.id, cause == Cause::counter});
  const Hp damage = striker.actor().kind->attack.resolve(world.roller(striker), target.actor().ledger.max_hp());
  add_factor(world, target, {.change = Change::damage, .asked = damage, .source = {.cause = cause, .by = striker.id}});
}

}  // namespace

void melee(World& world, Entity& attacker, Entity& defender) {
  strike(world, attacker, defender, Cause::attack);
  if (defender.actor().kind->counter && defender.actor().ledger.hp() > 0) {
    strike(world, defender, attacker, Cause::counter);
  }
  // Under `at_turn_end` the cell empties only now.
  settle_ledgers(world);
  if (attacker.actor().kind->advance && attacker.alive() && !defender.alive()) move_to(world, attacker, defender.at);
}

}  // namespace fray::engine
