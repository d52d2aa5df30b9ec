#include "fray/engine/model/stats.hpp"

#include "fray/engine/model/items.hpp"

namespace fray::engine {

int base_stat(const Actor& actor, const Stat& stat) {
  if (const auto own = find_count(actor.stats, stat)) return *own;
  if (stat.role == StatRole::max_hp) return actor.kind->max_hp;
  if (stat.role == StatRole::speed) return actor.kind->speed;
  return find_count(actor.kind->stats, stat).value_or(stat.base);
}

int stat_of(const Entity& entity, const Stat& stat) {
  if (!entity.is_actor()) return 0;
  const int base = base_stat(entity.actor(), stat);
  std::int64_t flat = base;
  std::int64_t percent = 100;
  std::optional<Number> times;
  const auto take_in = [&](const Passives& passives, int stacks) {
    for (const StatChange& change : passives.stats) {
      if (change.stat != &stat) continue;
      flat += std::int64_t{change.flat} * stacks;
      percent += std::int64_t{change.percent} * stacks;
      for (int stack = 0; change.times && stack < stacks; ++stack) times = times.value_or(1) * *change.times;
    }
  };
  const Actor& actor = entity.actor();
  for (const StatusInstance& status : actor.statuses) take_in(status.kind->passives, status.stacks);
  if (!actor.kind->zones.empty()) {
    for (const Item& item : actor.items) {
      if (is_in_force(item.zone)) take_in(item.what->passives, 1);
    }
  }

  const std::int64_t hundredths = std::int64_t{as_stat(flat)} * as_amount(percent);
  const int value =
      times ? (Number(hundredths, 100) * *times).within(-limits::hp, limits::hp) : as_stat(floor_div(hundredths, 100));
  if (stat.role == StatRole::max_hp) return std::max(value, 1);
  // No slowing stops an actor that moves at all.
  if (stat.role == StatRole::speed) return std::clamp(value, base > 0 ? 1 : 0, limits::speed);
  return value;
}

Hp max_hp_of(const Pack& pack, const Entity& entity) { return stat_of(entity, *find_named(pack.stats, "max_hp")); }

int speed_of(const Pack& pack, const Entity& entity) { return stat_of(entity, *find_named(pack.stats, "speed")); }

bool can_afford(const Actor& actor, const Tally<Resource>& price) {
  return std::ranges::all_of(price,
                             [&](Count<Resource> part) { return count_of(actor.resources, *part.what) >= part.count; });
}

int level_of(const Actor& actor) {
  const std::vector<Level>& levels = actor.kind->levels;
  return 1 +
         static_cast<int>(std::ranges::upper_bound(levels, actor.experience, {}, &Level::experience) - levels.begin());
}

}  // namespace fray::engine
