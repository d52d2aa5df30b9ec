#include "fray/engine/ai/switching.hpp"

#include <algorithm>

#include "fray/engine/rules/actions/actions.hpp"
#include "fray/engine/rules/actors/reserve.hpp"
#include "fray/engine/space/perception.hpp"

namespace fray::engine::ai {
namespace {

// One who is badly hurt counts for half.
std::int64_t worth_in_place_of(const World& world, Effort& effort, const Entity& self, EntityId id) {
  Entity candidate = world.get(id);
  candidate.actor().in_reserve = false;
  candidate.at = self.at;
  std::int64_t draws = 0;
  Roller roller(world.setup.key, world.stream_of(id), draws);
  const auto foes = perceived(world, effort, candidate, Side::enemies);
  const std::optional<RatedAction> best = best_action(world, effort, candidate, foes, roller, Stance::stands);
  const Ledger& ledger = candidate.actor().ledger;
  const std::int64_t percent = 50 + (std::int64_t{50} * ledger.hp() / ledger.max_hp());
  return (best ? best->worth + 1 : 1) * percent;
}

}  // namespace

int best_replacement(const World& world, Effort& effort, const Entity& self, std::span<const int> options) {
  return std::ranges::max(options, {}, [&](int option) {
    return worth_in_place_of(world, effort, self, self.actor().prompts.front().candidate(option));
  });
}

std::optional<Action> worthwhile_switch(const World& world, Effort& effort, const Entity& self, std::int64_t worth,
                                        Roller& roller) {
  std::optional<Action> best;
  std::int64_t most = 200 * (worth + 1);
  for (int slot = 0; slot < std::ssize(self.actor().slots); ++slot) {
    if (self.actor().slots[slot].skill->target != Targeting::reserve) continue;
    for (const EntityId id : reserve_of(world, self)) {
      const Action action{.kind = ActionKind::cast, .slot = slot, .target = id};
      const std::int64_t other = check(world, effort, self, action) ? 0 : worth_in_place_of(world, effort, self, id);
      if (other < most) continue;
      best = action;
      most = other;
    }
  }
  return best && roller.chance(50) ? best : std::nullopt;
}

}  // namespace fray::engine::ai
