#pragma once

#include <vector>

#include "fray/bots/judge.hpp"

namespace fray::bots {

// Where other teams' seated actors stand, by their ids.
using Places = std::vector<std::pair<engine::EntityId, engine::Cell>>;
Places places_of_rivals(const engine::World& world, engine::Team team);

// How a bot's search leans, by how the match has gone. Two bots that each expected the other to come would wait for
// ever.
class Temper {
 public:
  // Before each search.
  void follow(const engine::World& known, engine::Seat seat);
  // After it: where its rivals should be at its next turn, if they play like the basic bot.
  void expect(Places places) { expected_ = std::move(places); }

  // Its rivals have not played like the basic bot, so it does not count on their coming to it.
  bool is_wary() const { return surprises_ > 0; }
  // What the enemies' losses count for, beside its own.
  int percent_for_harm() const;
  // By how much another action must be better than the basic bot's.
  Score margin() const;

 private:
  void count_idle_turns(const engine::World& known, engine::Team team);

  engine::Tick tick_ = -1;
  Places expected_;
  // It rises when a rival is not where it was expected, and falls when all are.
  int surprises_ = 0;
  // It grows with each turn, and halves when the enemies are weaker than ever. How they stood then.
  int idle_turns_ = 0;
  int enemies_ = 0;
  std::int64_t least_hp_ = 0;
};

}  // namespace fray::bots
