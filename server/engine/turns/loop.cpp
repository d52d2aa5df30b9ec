#include "fray/engine/turns/loop.hpp"

#include <algorithm>

#include "fray/engine/rules/deployment.hpp"
#include "fray/engine/rules/outcome.hpp"

namespace fray::engine {
namespace {

bool a_seat_will_act(const World& world) {
  const auto stuns_for_good = [](const StatusInstance& status) { return status.kind->stun && !status.turns; };
  return std::ranges::any_of(world.entities, [&](const Entity& entity) {
    return entity.seat && entity.pace.due != never && std::ranges::none_of(entity.actor().statuses, stuns_for_good);
  });
}

void cut_off(World& world, int turns) {
  world.step.meter.facts.cut = turns;
  world.cut_off = true;
  world.unattended_steps = world.in_real_time() || a_seat_will_act(world) ? 0 : world.unattended_steps + 1;
  if (world.unattended_steps == limits::unattended_steps) finish_battle(world, {.reason = Ending::stalemate});
}

}  // namespace

void play_on(World& world, CancelHistory& history, const TurnMode& mode) {
  world.cut_off = false;
  for (int turns = 0; mode.finish_turns(world, history) && !conclude(world); ++turns) {
    if (world.step.meter.is_cut_due(turns)) return cut_off(world, turns);
    bring_reinforcements(world);
    if (!mode.play_next(world)) return;
  }
}

}  // namespace fray::engine
