#pragma once

#include <limits>

#include "fray/engine/model/types.hpp"

namespace fray::engine {

inline constexpr int standard_cost = 1000;
inline constexpr Tick never = std::numeric_limits<Tick>::max();

// An entity's speed and energy. Energy is brought up to date only when needed, so idle ticks cost nothing.
struct Pace {
  int speed = 0;
  // As it stood after the tick `since`.
  int energy = 0;
  Tick since = 0;
  // The tick of its next turn.
  Tick due = never;
  // Under phases and simultaneous turns an actor has no use for energy: its turns come this often, from the first on.
  int period = 0;
  int first = 0;

  bool is_on_its_period(Tick tick) const { return period > 0 && tick >= first && (tick - first) % period == 0; }

  void start(Tick now) {
    since = now;
    plan();
  }

  void stop(Tick now) {
    catch_up(now);
    due = never;
  }

  // Closes the turn that the entity has in the tick `now`.
  void spend(Tick now, int cost) {
    catch_up(now);
    if (period == 0) energy = std::max(energy + cost - standard_cost, 0);
    plan();
  }

  // Counts from the next tick: this tick's energy is already paid, and a turn that it earned stands.
  void change_speed(Tick now, int new_speed) {
    catch_up(now);
    speed = new_speed;
    if (due != now) plan();
  }

  friend bool operator==(const Pace&, const Pace&) = default;

 private:
  void catch_up(Tick now) {
    if (due != never) {
      const Tick left = energy - ((now - since) * speed);
      energy = static_cast<int>(left < 0 ? std::max<Tick>(left + standard_cost, 0) : left);
    }
    since = now;
  }

  void plan() {
    if (speed == 0) {
      due = never;
    } else if (period == 0) {
      due = since + (energy / speed) + 1;
    } else {
      due = since < first ? first : since + period - ((since - first) % period);
    }
  }
};

}  // namespace fray::engine
