#pragma once

#include <vector>

#include "fray/bots/pack_scripts.hpp"
#include "fray/engine/world/world.hpp"

namespace fray::bots {

// How much better a team stands than it did.
using Score = std::int64_t;
// Losing all that one has, or taking all that the enemy has.
inline constexpr Score whole = 1'000'000;

// Judges what has become of one position. Each side's losses count as a share of what it has unhurt, whatever their
// numbers are. A share of what is left would make the side that is behind run away.
class Judge {
 public:
  // With `may_more_come`, what the team has must last beyond the enemies in view.
  Judge(const engine::World& start, engine::Team team, bool may_more_come, int percent_for_harm);

  // By HP and stock alone.
  Score standing(const engine::World& world) const;
  // With the ending, or else with what the pack's own judge makes of it.
  Score score(const engine::World& world, Score standing);
  bool sees_enemies() const { return enemies_scale_ > 0; }
  const ScriptLog& log() const { return log_; }

 private:
  std::int64_t worth_of(const engine::Entity& entity, engine::Health health) const;
  std::int64_t worth_now(const engine::Entity* entity) const;
  std::int64_t worth_of_stock_used(const engine::World& world, const engine::Entity& before,
                                   const engine::Entity& now) const;
  std::int64_t own_gain(const engine::World& world) const;
  std::int64_t enemies_loss(const engine::World& world) const;
  Score score_of_ending(const engine::World& world) const;

  engine::Team team_;
  bool may_more_come_;
  int percent_for_harm_;
  engine::Tick tick_;
  engine::EntityId last_id_;
  // One for each pool, and for each other actor.
  std::vector<engine::Entity> own_;
  std::vector<std::pair<engine::EntityId, std::int64_t>> enemies_;
  std::int64_t own_total_ = 0;
  // What each side's living would be worth unhurt.
  std::int64_t own_scale_ = 0;
  std::int64_t enemies_scale_ = 0;
  // What the pack's own judge made of the start. Empty if there is none, or once it has failed.
  std::optional<int> judged_start_;
  ScriptLog log_;
};

}  // namespace fray::bots
