#pragma once

#include "fray/engine/model/ledger.hpp"

namespace fray::engine {

struct DamageType;

// A skill, a status, an object or an item. An item with a serial can be found again, to read its variables.
struct Reference {
  const Definition* what = nullptr;
  EntityId holder = EntityId::none;
  int serial = 0;
};

// What formulas can know of why they are being worked out.
struct Occasion {
  // Of the status whose rule it is.
  EntityId giver = EntityId::none;
  int stacks = 1;
  // As in `Subject`.
  Reference item;
  Reference source;
  // Of the hit that is under way, or that set the rule off.
  Hp dealt = 0;
  const DamageType* type = nullptr;
  Cause cause = Cause::skill;
  bool critical = false;
};

}  // namespace fray::engine
