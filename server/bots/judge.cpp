#include "fray/bots/judge.hpp"

#include "fray/engine/ai/marching.hpp"
#include "fray/engine/model/items.hpp"
#include "fray/engine/rules/actors/belongings.hpp"

namespace fray::bots {
namespace {

using namespace engine;

bool stands_for_its_ledger(const Entity& entity) {
  return entity.actor().pool == EntityId::none || entity.actor().pool == entity.id;
}

// It is within 64 bits for any HP.
Score share(std::int64_t part, std::int64_t total) {
  constexpr std::int64_t largest = std::int64_t{1} << 40;
  const std::int64_t scale = 1 + (std::max(std::abs(part), total) / largest);
  return part / scale * whole / std::max<std::int64_t>(total / scale, 1);
}

// In percent of what it was: how much harder it strikes its former self, and how much less that one hurts it.
std::int64_t gain_in_strength(const World& world, const Entity& before, const Entity& now) {
  const std::int64_t even = ai::likely_damage(world, before, before) + 1;
  return 100 * (ai::likely_damage(world, now, before) - ai::likely_damage(world, before, now)) / even;
}

}  // namespace

Judge::Judge(const World& start, Team team, bool may_more_come, int percent_for_harm)
    : team_(team),
      may_more_come_(may_more_come),
      percent_for_harm_(percent_for_harm),
      tick_(start.scenario_tick()),
      last_id_(start.last_id) {
  start.each_actor(everyone, [&](const Entity& entity) {
    if (!stands_for_its_ledger(entity) && entity.team != team) return;
    const std::int64_t worth = stands_for_its_ledger(entity) ? worth_now(&entity) : 0;
    const Hp most = entity.actor().ledger.max_hp();
    if (worth > 0) (entity.team == team ? own_scale_ : enemies_scale_) += worth_of(entity, {most, most});
    if (entity.team == team) {
      own_.push_back(entity);
      own_total_ += worth;
    } else {
      enemies_.emplace_back(entity.id, worth);
    }
  });
  if (start.scenario().judge_script != nullptr) judged_start_ = judgement_of_pack(start, team, 0, log_);
}

// Being there at all counts as half of its HP.
std::int64_t Judge::worth_of(const Entity& entity, Health health) const {
  const std::int64_t worth = (std::int64_t{6} * health.hp) + (std::int64_t{3} * health.max_hp);
  return entity.actor().vital ? 2 * worth : worth;
}

std::int64_t Judge::worth_now(const Entity* entity) const {
  if (entity == nullptr || entity->leaving || !entity->actor().ledger.alive()) return 0;
  const Ledger& ledger = entity->actor().ledger;
  return worth_of(*entity, {ledger.hp(), ledger.max_hp()});
}

// What is gathered counts for nothing, so that loot does not draw anyone out of a fight.
std::int64_t Judge::worth_of_stock_used(const World& world, const Entity& before, const Entity& now) const {
  const auto in_bag = [](const Entity& holder) {
    std::int64_t count = 0;
    for (const Item& item : items_in(holder.actor(), nullptr)) count += item.count;
    return count;
  };
  const std::int64_t of_one = std::int64_t{before.actor().ledger.max_hp()} * (may_more_come_ ? 6 : 2) / 4;
  std::int64_t used = of_one * std::max<std::int64_t>(in_bag(before) - in_bag(now), 0);
  for (const auto& [resource, count] : before.actor().resources) {
    const std::int64_t spent = std::max(count - count_of(now.actor().resources, *resource), 0);
    if (spent > 0) used += (regen_of(world, now, *resource) > 0 ? of_one / 4 : of_one) * spent / count;
  }
  return used;
}

std::int64_t Judge::own_gain(const World& world) const {
  std::int64_t now = 0;
  world.each_actor(only(team_), [&](const Entity& entity) {
    // A summoned one shows its worth by what it does.
    if (stands_for_its_ledger(entity)) now += worth_now(&entity) / (entity.id > last_id_ ? 2 : 1);
  });
  for (const Entity& before : own_) {
    const Entity* entity = world.find(before.id);
    if (entity == nullptr || !entity->alive() || !before.alive()) continue;
    // With nobody to try it on, what a choice does for later fights must be read from the actor.
    now += sees_enemies() ? -worth_of_stock_used(world, before, *entity)
                          : worth_now(&before) * gain_in_strength(world, before, *entity) / 100;
  }
  return now - own_total_;
}

// Newcomers count only for what has been done to them, so that calling the next wave is no loss.
std::int64_t Judge::enemies_loss(const World& world) const {
  std::int64_t loss = 0;
  for (const auto& [id, worth] : enemies_) loss += worth - worth_now(world.find(id));
  world.each_actor(everyone & ~only(team_), [&](const Entity& entity) {
    if (entity.id <= last_id_ || !stands_for_its_ledger(entity)) return;
    const Hp most = entity.actor().ledger.max_hp();
    loss += (worth_of(entity, {most, most}) - worth_now(&entity)) / 2;
  });
  return loss;
}

// A win is better for coming early, and a loss for coming late.
Score Judge::score_of_ending(const World& world) const {
  if (!world.outcome && !world.awaits_continue) return 0;
  const Score decided = (2 * whole) - std::min<Score>(whole / 1000 * (world.scenario_tick() - tick_), whole / 2);
  if (world.outcome && world.outcome->winner) return world.outcome->winner == team_ ? decided : -decided;
  const bool has_fallen = (world.indexes.census.living() & ~world.indexes.census.beaten() & only(team_)) == 0;
  return has_fallen ? -decided / 2 : 0;
}

Score Judge::standing(const World& world) const {
  const std::int64_t to_beat =
      may_more_come_ || !sees_enemies() ? std::max(enemies_scale_, own_scale_) : enemies_scale_;
  return (share(own_gain(world), own_scale_) * 100 / percent_for_harm_) + share(enemies_loss(world), to_beat);
}

Score Judge::score(const World& world, Score standing) {
  if (!judged_start_ || world.outcome || world.awaits_continue) return standing + score_of_ending(world);
  // A script counts in coarser units, and nothing that it says outweighs a win.
  constexpr Score unit = whole / 10'000;
  const auto in_bounds = [](Score score) { return std::clamp(score, -whole, whole); };
  const std::optional<int> judged = judgement_of_pack(world, team_, static_cast<int>(in_bounds(standing) / unit), log_);
  if (!judged) judged_start_.reset();
  return judged ? in_bounds((Score{*judged} - *judged_start_) * unit) : standing;
}

}  // namespace fray::bots
