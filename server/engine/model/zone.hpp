#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fray/engine/model/pace.hpp"
#include "fray/engine/model/variable.hpp"

namespace fray::engine {

struct Ability;

// A place where an actor keeps items in order: a hand, a pile, a weapon slot. A null zone is the bag, which every actor
// has: it is usable and manual, only its team knows of it, and it is in name order.
struct Zone : Definition {
  std::optional<int> capacity;
  bool usable = false;
  bool in_force = false;
  // Its holder may put items in and take them out, at this cost in energy.
  bool manual = false;
  int cost = standard_cost;
  Shown shown = Shown::team;
  // An item needs one of these tags, if there are any.
  std::vector<std::string> accepts;
  // At the start of the battle.
  bool shuffled = false;
  // It is shuffled in when a draw finds this one empty.
  const Zone* refill = nullptr;
  // Where an item goes that is used from here, unless it says otherwise.
  const Zone* after_use = nullptr;
};

// One item that an actor holds or, in its bag, a stack of those without variables.
struct Item {
  const Ability* what = nullptr;
  int count = 1;
  const Zone* zone = nullptr;
  // Tells it from its holder's others while effects move them about; 0 for a stack. No player is told, since it would
  // follow a card through a shuffle.
  int serial = 0;
  Variables variables;

  friend bool operator==(const Item&, const Item&) = default;
};

// What an actor has in one zone at first, from the top. An entry's `count` is of separate items.
struct ZoneContents {
  const Zone* zone = nullptr;
  std::vector<Item> items;
};

}  // namespace fray::engine
