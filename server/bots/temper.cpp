#include "fray/bots/temper.hpp"

#include <algorithm>
#include <utility>

namespace fray::bots {

using namespace engine;

Places places_of_rivals(const World& world, Team team) {
  Places places;
  world.each_actor(everyone & ~only(team), [&](const Entity& rival) {
    if (rival.seat && rival.alive()) places.emplace_back(rival.id, rival.at);
  });
  return places;
}

void Temper::follow(const World& known, Seat seat) {
  if (std::exchange(tick_, known.tick_of(seat)) == known.tick_of(seat)) return;
  count_idle_turns(known, known.team_of(seat));
  if (expected_.empty()) return;
  constexpr int most_surprises = 4;
  const bool was_right = std::exchange(expected_, {}) == places_of_rivals(known, known.team_of(seat));
  surprises_ = std::clamp(surprises_ + (was_right ? -1 : 2), -1, most_surprises);
}

// One who only dodges loses in the end, so it risks more the longer nothing happens.
int Temper::percent_for_harm() const {
  constexpr int patience = 5;
  return 100 + (20 * std::clamp(is_wary() ? idle_turns_ + 1 : idle_turns_ - patience, 0, 15));
}

// The fight may lie beyond its horizon, so in the end it leans to the basic bot, which goes there.
Score Temper::margin() const {
  constexpr int patience = 12;
  return (whole / 2000) + (std::max(idle_turns_ - patience, 0) * whole / 100);
}

void Temper::count_idle_turns(const World& known, Team team) {
  int enemies = 0;
  std::int64_t hp = 0;
  known.each_actor(everyone & ~only(team), [&](const Entity& enemy) {
    if (!enemy.alive()) return;
    ++enemies;
    hp += enemy.actor().ledger.hp();
  });
  const bool is_progress = enemies < enemies_ || hp < least_hp_;
  idle_turns_ = is_progress ? idle_turns_ / 2 : idle_turns_ + 1;
  if (is_progress || enemies != enemies_) least_hp_ = hp;
  enemies_ = enemies;
}

}  // namespace fray::bots
