#include "fray/engine/model/stats.hpp"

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
  for (const StatusInstance& status : entity.actor().statuses) {
    for (const Modifier& modifier : status.kind->modifiers) {
      if (modifier.stat != &stat) continue;
      flat += std::int64_t{modifier.flat} * status.stacks;
      percent += std::int64_t{modifier.percent} * status.stacks;
    }
  }
  const int value = as_stat(floor_div(std::int64_t{as_stat(flat)} * as_amount(percent), 100));
  if (stat.role == StatRole::max_hp) return std::max(value, 1);
  // No slowing stops an actor that moves at all.
  if (stat.role == StatRole::speed) return std::clamp(value, base > 0 ? 1 : 0, limits::speed);
  return value;
}

Hp max_hp_of(const Pack& pack, const Entity& entity) { return stat_of(entity, *find_named(pack.stats, "max_hp")); }

int speed_of(const Pack& pack, const Entity& entity) { return stat_of(entity, *find_named(pack.stats, "speed")); }

int capacity_for(const Entity& entity, const Resource& resource) {
  return resource.max ? resource.max->mean({entity, entity}) : limits::hp;
}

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
