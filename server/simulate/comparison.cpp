#include "fray/simulate/comparison.hpp"

namespace fray::simulate {

void Comparison::add(const Summary& first, const Summary& second) {
  ++matches;
  const std::map<RateName, Score> later = second.scores();
  for (const auto& [name, before] : first.scores()) {
    const auto after = later.find(name);
    if (after == later.end()) continue;
    Pairs& pairs = rates[name];
    ++pairs.played;
    if (before.wins > 0) {
      ++(after->second.wins > 0 ? pairs.both : pairs.lost);
    } else {
      pairs.gained += after->second.wins;
    }
  }
}

bool is_clear(const Rate& change) { return change.low > 0 || change.high < 0; }

}  // namespace fray::simulate
