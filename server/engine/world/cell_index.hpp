#pragma once

#include <algorithm>
#include <set>

#include "fray/engine/model/entity.hpp"
#include "fray/engine/model/heap.hpp"

namespace fray::engine {

// Entities by where they are, for those of which many can lie on one cell.
class CellIndex {
 public:
  void add(const Entity& entity) {
    entries_.insert({entity.at.y, entity.at.x, entity.id});
    longest_side_ = std::max({longest_side_, entity.size.width, entity.size.height});
  }

  void drop(const Entity& entity) { entries_.erase({entity.at.y, entity.at.x, entity.id}); }

  void move(EntityId id, Cell from, Cell to) {
    if (from == to) return;
    auto node = entries_.extract({from.y, from.x, id});
    require(!node.empty(), "an entity that moves is in the index");
    node.value() = {to.y, to.x, id};
    entries_.insert(std::move(node));
  }

  // Adds the id of each entity that covers a cell of the box, and maybe of some that lie near it.
  void find_near(const Box& box, std::vector<EntityId>& found) const {
    const Cell first = box.at - Cell{longest_side_ - 1, longest_side_ - 1};
    const Cell end = box.at + Cell{box.size.width, box.size.height};
    for (int y = first.y; y < end.y; ++y) {
      auto entry = entries_.lower_bound({y, first.x, EntityId::none});
      for (; entry != entries_.end() && entry->y == y && entry->x < end.x; ++entry) found.push_back(entry->id);
    }
  }

  std::size_t bytes() const { return tree_bytes(entries_); }

 private:
  // Of its top left.
  struct Entry {
    int y = 0;
    int x = 0;
    EntityId id = EntityId::none;

    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  std::set<Entry> entries_;
  int longest_side_ = 1;
};

}  // namespace fray::engine
