#pragma once

#include <set>

#include "fray/content/node.hpp"
#include "fray/engine/rules/plans.hpp"

namespace fray::content {

// Checks a scenario's spawns against its floors and against each other. Of two that clash, the later is blamed.
class SpawnChecker {
 public:
  SpawnChecker(const engine::Pack& pack, const engine::Scenario& scenario);

  // Spawns of one list arrive together. A wave's may have no seats, and take the nearest free cells.
  void begin_list(std::optional<std::size_t> wave);
  // `index` is its place in its list, and `where` takes the blame for it.
  void add(const engine::Spawn& spawn, std::size_t index, const Node& where);
  // Checks that the whole can be played, and gives the number of seats.
  int finish(const Node& where) const;

 private:
  struct Pool {
    engine::Team team{};
    std::optional<engine::Seat> seat;
    std::int64_t hp = 0;
  };

  bool fits_its_floors(const engine::Spawn& spawn, std::size_t index, const Node& where);
  void check_cells(const engine::Plan& worst, std::size_t index, const Node& at);
  void check_room(const engine::Plan& worst, const Node& where);
  void check_fit() const;
  void check_seat(const engine::Spawn& spawn, const Node& where);
  bool leads_its_seat(const engine::Spawn& spawn);
  void check_classes(const engine::Spawn& spawn, const Node& where) const;
  void check_hp(const engine::Spawn& spawn, const Node& where);
  void check_ref(const engine::Spawn& spawn, const Node& where);

  const engine::Pack& pack_;
  const engine::Scenario& scenario_;
  // Who takes the blame for each spawn, by wave and index.
  std::map<std::pair<std::optional<std::size_t>, std::size_t>, Node> nodes_;
  bool is_sound_ = true;
  // The cells of each floor on which an actor can stand.
  std::vector<std::int64_t> room_;
  std::int64_t entities_ = 0;
  std::map<int, engine::Team> seat_teams_;
  // Each seat's first place among those of the scenario's spawns that have been read.
  std::map<engine::Seat, std::size_t> first_spawns_;
  std::size_t spawns_read_ = 0;
  std::set<engine::Team> teams_;
  std::set<std::string> refs_;

  std::optional<std::size_t> wave_;
  std::vector<std::int64_t> room_left_;
  std::map<std::pair<int, engine::Cell>, std::size_t> taken_;
  std::map<std::string, Pool> pools_;
};

}  // namespace fray::content
