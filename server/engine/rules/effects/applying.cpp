#include "fray/engine/rules/effects/applying.hpp"

#include <set>

#include "fray/engine/rules/actors/reserve.hpp"
#include "fray/engine/rules/effects/unseen.hpp"
#include "fray/engine/space/fog.hpp"
#include "fray/engine/space/perception.hpp"

namespace fray::engine {
namespace {

Cell aim_of(const Clause& clause, const Entity& user, const Use& use) {
  return clause.to == Recipient::self ? user.at : use.aim;
}

std::optional<Side> side_of(Recipient to) {
  if (to == Recipient::allies) return Side::allies;
  if (to == Recipient::enemies) return Side::enemies;
  return to == Recipient::all ? std::optional(Side::all) : std::nullopt;
}

// An effect that acts once has its user for a recipient. Its formulas are about the first that it is aimed at, if any.
Entity& target_of_formulas(World& world, const Clause& clause, const Use& use, Entity& recipient,
                           std::optional<Entity>& none) {
  if (clause.effect->reach() < Reach::place || clause.to == Recipient::self) return recipient;
  if (!use.targets.empty()) return world.get(use.targets.front().id);
  return none ? *none : none.emplace(nobody());
}

// Keeps a list that has to be made, so that the usual one, the use's own, is not copied.
struct Found {
  std::span<const Target> only(EntityId id) { return {&(one = {id}), 1}; }

  Target one;
  std::vector<Target> many;
};

std::span<const Target> addressees(const World& world, Effort& effort, const Clause& clause, const Entity& user,
                                   const Use& use, Found& found) {
  if (clause.effect->reach() == Reach::place) return found.only(user.id);
  if (clause.effect->reach() == Reach::once) return found.only(user.id);
  if (const auto side = side_of(clause.to)) return found.many = everyone_on(world, effort, *side, user);
  if (clause.to == Recipient::giver || clause.to == Recipient::reserve) {
    const Entity* one = clause.to == Recipient::giver ? world.find(use.occasion.giver) : first_in_reserve(world, user);
    if (one == nullptr || !one->is_actor()) return {};
    return found.only(one->id);
  }
  if (clause.radius) {
    const Cell centre = aim_of(clause, user, use);
    return found.many =
               actors_in(world, effort, {{Shape::radius, *clause.radius}, centre, centre}, user, clause.affects);
  }
  if (clause.to == Recipient::target) return use.targets;
  if (!user.is_actor()) return {};
  return found.only(user.id);
}

std::span<const Target> recipients(const World& world, Effort& effort, const Clause& clause, const Entity& user,
                                   const Use& use, Found& found) {
  const std::span<const Target> all = addressees(world, effort, clause, user, use, found);
  if (all.size() < 2 || clause.effect->reach() != Reach::pool) return all;
  std::vector<Target> once;
  std::set<EntityId> pools;
  for (const Target& target : all) {
    const EntityId pool = world.get(target.id).actor().pool;
    if (pool == EntityId::none || pools.insert(pool).second) once.push_back(target);
  }
  return found.many = std::move(once);
}

void note_reach_of(World& world, const Clause& clause, const Entity& user, const Use& use) {
  if (clause.effect->reach() >= Reach::place) return;
  if (const auto side = side_of(clause.to)) return note_reach(world, user, *side);
  const Cell centre = aim_of(clause, user, use);
  if (clause.radius) note_reach(world, user, clause.affects, {{Shape::radius, *clause.radius}, centre, centre});
}

}  // namespace

std::int64_t PlannedImpact::for_user(std::int64_t gain) const { return hostile(user, target) ? -gain : gain; }

void note_affected(World& world, const Entity& user, const Entity& target) {
  note_touch(world, target);
  if (world.has_loose_turns() && user.id != target.id) world.step.action.affected.push_back(target.id);
}

bool holds_for(World& world, const Formula& condition, const Use& use) {
  const Entity none = nobody();
  const Entity* user = world.find(use.user());
  const Entity& target = use.targets.empty() ? none : world.get(use.targets.front().id);
  return rolling(world).holds(condition, {user != nullptr ? *user : none, target, use.occasion, use.aim});
}

const Ability* draw_item(World& world, const Table& table, Entity& drawer) {
  Roller roller = world.roller(drawer);
  const TableEntry* entry = draw_from(table, world.has_map() ? world.terrain.floor_of(drawer.at) : 0, roller);
  return entry != nullptr ? entry->item : nullptr;
}

const ActorKind* draw_actor(World& world, const Table& table, Entity& drawer) {
  Roller roller = world.roller(drawer);
  const TableEntry* entry = draw_from(table, world.has_map() ? world.terrain.floor_of(drawer.at) : 0, roller);
  return entry != nullptr ? entry->actor : nullptr;
}

void apply_effects(World& world, const Effects& effects, const Use& use) {
  std::optional<Entity> none;
  Entity& user = use.user() != EntityId::none ? world.get(use.user()) : none.emplace(nobody());
  Found found;
  for (int part = 0; part < std::ssize(effects); ++part) {
    const Clause& clause = effects[part];
    if (world.has_fog()) note_reach_of(world, clause, user, use);
    if (clause.to == Recipient::reserve) note_secret(world, only(user.team));
    for (const auto [id, critical] : recipients(world, world.effort(), clause, user, use, found)) {
      world.effort() += effort_of::object_turn;
      Entity& target = id == user.id ? user : world.get(id);
      if (target.in_reserve() && clause.effect->reach() < Reach::place && !clause.effect->reaches_the_reserve())
        continue;
      const Cell aim = aim_of(clause, user, use);
      const auto other = [&]() -> Entity& { return target_of_formulas(world, clause, use, target, none); };
      if (clause.condition && !rolling(world).holds(clause.condition, {user, other(), use.occasion, aim})) continue;
      if (!world.roller(user).chance(clause.chance)) continue;
      note_affected(world, user, target);
      clause.effect->apply(
          {world, user, clause.effect->reach() == Reach::once ? other() : target, use, aim, part, critical});
    }
  }
}

std::string_view obstacle_to(const World& world, Effort& effort, const Effects& effects, const Use& use) {
  const Entity& user = world.get(use.source.by);
  Found found;
  std::string_view obstacle;
  for (const Clause& clause : effects) {
    const Effect& effect = *clause.effect;
    for (const Target& recipient : recipients(world, effort, clause, user, use, found)) {
      const Entity& target = world.get(recipient.id);
      if (!is_seen_by(world, user.team, target)) continue;
      if (effect.needs_room()) {
        obstacle = effect.obstacle({world, effort, user, target, aim_of(clause, user, use)});
        if (obstacle.empty()) return {};
      } else if (effect.reach() == Reach::place || (target.alive() && target.id != user.id)) {
        return {};
      }
    }
  }
  return obstacle;
}

std::int64_t worth_of(const Clause& clause, const PlannedImpact& plan) {
  if (!estimating(plan.world).holds(clause.condition, scope_of(plan))) return 0;
  const int fixed = plan.in_combat ? clause.worth.value_or(0) : 0;
  return (clause.worth && plan.world.heeds_hints(plan.user) ? fixed : clause.effect->worth(plan)) * clause.chance / 100;
}

std::int64_t worth_of(const World& world, Effort& effort, const Effects& effects, const Use& use, bool in_combat) {
  const Entity& user = world.get(use.source.by);
  Found found;
  std::int64_t worth = 0;
  for (const Clause& clause : effects) {
    for (const Target& recipient : recipients(world, effort, clause, user, use, found)) {
      const Entity& target = world.get(recipient.id);
      if (!perceives(world, user, target)) continue;
      worth += worth_of(clause, {world, effort, user, target, aim_of(clause, user, use), in_combat, &use.occasion});
    }
  }
  return worth;
}

}  // namespace fray::engine
