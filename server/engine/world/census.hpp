#pragma once

#include <vector>

#include "fray/engine/model/heap.hpp"
#include "fray/engine/model/types.hpp"

namespace fray::engine {

// Each team's actors, counted as they come and go, so that the outcome can be checked after every turn.
class Census {
 public:
  explicit Census(std::size_t teams) : counts_(teams) {}

  void count_living(Team team, bool seated, int change) {
    Headcount& count = counts_.at(number_of(team));
    mark(living_, team, count.living += change);
    if (seated) mark(seated_, team, count.seated += change);
  }

  void count_vital_dead(Team team, int change) {
    mark(beaten_, team, counts_.at(number_of(team)).vital_dead += change);
  }

  // The teams with a living actor, with a living seated one, and with a dead vital one.
  Teams living() const { return living_; }
  Teams seated() const { return seated_; }
  Teams beaten() const { return beaten_; }

  std::size_t bytes() const { return list_bytes(counts_); }

 private:
  struct Headcount {
    int living = 0;
    int seated = 0;
    int vital_dead = 0;
  };

  static void mark(Teams& teams, Team team, int count) { teams = count > 0 ? teams | only(team) : teams & ~only(team); }

  std::vector<Headcount> counts_;
  Teams living_ = 0;
  Teams seated_ = 0;
  Teams beaten_ = 0;
};

}  // namespace fray::engine
