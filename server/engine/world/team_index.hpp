#pragma once

#include <span>
#include <vector>

#include "fray/engine/model/entity.hpp"
#include "fray/engine/model/heap.hpp"

namespace fray::engine {

// Where each team's actors, living or dead, are in the world's list of entities.
class TeamIndex {
 public:
  explicit TeamIndex(std::size_t teams) : places_(teams) {}

  // For a list that has changed from the place `first` on.
  void update(std::span<const Entity> entities, std::size_t first) {
    for (std::vector<std::uint32_t>& places : places_) {
      while (!places.empty() && places.back() >= first) places.pop_back();
    }
    for (auto place = static_cast<std::uint32_t>(first); place < entities.size(); ++place) {
      if (entities[place].is_actor()) places_.at(number_of(entities[place].team)).push_back(place);
    }
  }

  // Team by team, and each team in id order.
  void each_actor(std::span<const Entity> entities, Teams teams, auto&& visit) const {
    for (std::size_t team = 0; team < places_.size(); ++team) {
      if (((teams >> team) & 1) == 0) continue;
      for (const std::uint32_t place : places_[team]) visit(entities[place]);
    }
  }

  std::size_t bytes() const {
    std::size_t bytes = list_bytes(places_);
    for (const std::vector<std::uint32_t>& places : places_) bytes += list_bytes(places);
    return bytes;
  }

 private:
  std::vector<std::vector<std::uint32_t>> places_;
};

constexpr Teams teams_on(Side side, Team own) {
  if (side == Side::all) return everyone;
  return side == Side::allies ? only(own) : ~only(own);
}

}  // namespace fray::engine
