#pragma once

#include "fray/engine/model/formula.hpp"
#include "fray/engine/model/geometry.hpp"
#include "fray/engine/model/ledger.hpp"
#include "fray/engine/model/occasion.hpp"

namespace fray::engine {

struct DamageType;

// One change of HP on its way to a ledger: a blow, a skill's damage, a heal, a drain or a revival.
struct Hit {
  Change change = Change::damage;
  const Formula* amount = nullptr;
  // Null for the pack's default.
  const DamageType* type = nullptr;
  Source source;
  // Which of its source's effects this is.
  int part = 0;
  // Above 100 for a critical hit or a stacked status.
  int percent = 100;
  bool critical = false;
  // For its amount.
  Occasion occasion;
  std::optional<Cell> aim;
};

}  // namespace fray::engine
