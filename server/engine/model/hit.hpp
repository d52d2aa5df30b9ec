#pragma once

#include "fray/engine/model/amount.hpp"
#include "fray/engine/model/ledger.hpp"

namespace fray::engine {

struct DamageType;

// One change of HP on its way to a ledger: a blow, a skill's damage, a heal, a drain or a revival.
struct Hit {
  Change change = Change::damage;
  const Amount* amount = nullptr;
  // Null for the pack's default.
  const DamageType* type = nullptr;
  Source source;
  // Which of its source's effects this is.
  int part = 0;
  // Above 100 for a critical hit or a stacked status.
  int percent = 100;
  bool critical = false;
  // In a reaction, the damage that set it off.
  Hp dealt = 0;
};

}  // namespace fray::engine
