#pragma once

#include "fray/content/pack.hpp"
#include "schedule.hpp"

namespace fray::simulation {

struct Verdict {
  // Empty if every promise was kept.
  std::string failure;
  std::size_t digest = 0;
};

// A storm of faults over some servers and their players, and then a calm in which all must come right.
Verdict run(std::uint64_t seed, const std::shared_ptr<const content::Pack>& pack, Counts& counts, bool traces);

}  // namespace fray::simulation
