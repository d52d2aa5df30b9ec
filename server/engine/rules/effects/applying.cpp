#include "fray/engine/rules/effects/applying.hpp"

#include <set>

#include "fray/engine/space/areas.hpp"
#include "fray/engine/space/fog.hpp"
#include "fray/engine/space/perception.hpp"

namespace fray::engine {
namespace {

Cell aim_of(const Clause& clause, const Entity& user, const Use& use) {
  return clause.to == Recipient::self ? user.at : use.aim;
}

// A list that has to be made is kept in `found`, so that the usual one, the use's own, is not copied.
std::span<const Target> addressees(const World& world, Effort& effort, const Clause& clause, const Entity& user,
                                   const Use& use, std::vector<Target>& found) {
  if (clause.effect->reach() == Reach::place) return found = {{user.id}};
  if (clause.to == Recipient::allies) return found = everyone_on(world, effort, Side::allies, user);
  if (clause.to == Recipient::enemies) return found = everyone_on(world, effort, Side::enemies, user);
  if (clause.radius) {
    const Cell centre = aim_of(clause, user, use);
    return found = actors_in(world, effort, {{Shape::radius, *clause.radius}, centre, centre}, user, clause.affects);
  }
  if (clause.to == Recipient::target) return use.targets;
  if (!user.is_actor()) return {};
  return found = {{user.id}};
}

std::span<const Target> recipients(const World& world, Effort& effort, const Clause& clause, const Entity& user,
                                   const Use& use, std::vector<Target>& found) {
  const std::span<const Target> all = addressees(world, effort, clause, user, use, found);
  if (all.size() < 2 || clause.effect->reach() != Reach::pool) return all;
  std::vector<Target> once;
  std::set<EntityId> pools;
  for (const Target& target : all) {
    const EntityId pool = world.get(target.id).actor().pool;
    if (pool == EntityId::none || pools.insert(pool).second) once.push_back(target);
  }
  return found = std::move(once);
}

}  // namespace

std::int64_t PlannedImpact::for_user(std::int64_t gain) const { return hostile(user, target) ? -gain : gain; }

void note_touch(World& world, const Entity& target) {
  if (world.acting.seat && world.has_fog() && !is_seen_by(world, world.team_of(*world.acting.seat), target)) {
    world.step.action.touched_unseen = true;
  }
}

void apply_effects(World& world, const Effects& effects, const Use& use) {
  Entity& user = world.get(use.source.by);
  std::vector<Target> found;
  for (int part = 0; part < std::ssize(effects); ++part) {
    const Clause& clause = effects[part];
    for (const auto [id, critical] : recipients(world, world.effort(), clause, user, use, found)) {
      world.effort() += effort_of::object_turn;
      if (!world.roller(user).chance(clause.chance)) continue;
      Entity& target = world.get(id);
      note_touch(world, target);
      const int percent = percent_of(use.percent, critical ? world.pack().critical_percent : 100);
      clause.effect->apply({world, user, target, use, aim_of(clause, user, use), part, percent, critical});
    }
  }
}

std::int64_t worth_of(const World& world, Effort& effort, const Effects& effects, const Use& use, bool in_combat) {
  const Entity& user = world.get(use.source.by);
  std::vector<Target> found;
  std::int64_t worth = 0;
  for (const Clause& clause : effects) {
    for (const Target& recipient : recipients(world, effort, clause, user, use, found)) {
      const Entity& target = world.get(recipient.id);
      if (!perceives(world, user, target)) continue;
      worth += clause.effect->worth({world, effort, user, target, aim_of(clause, user, use), in_combat}) *
               clause.chance / 100;
    }
  }
  return worth;
}

}  // namespace fray::engine
