#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "fray/content/pack.hpp"
#include "fray/replay/origin.hpp"
#include "fray/store/store.hpp"

namespace fray::host {

using PackPointer = std::shared_ptr<const content::Pack>;

struct OfferedScenario {
  PackPointer pack;
  const engine::Scenario* scenario = nullptr;

  std::string full_name() const { return pack->rules->name + '/' + scenario->name; }
};

// The packs that new matches may use, and those that stored matches have pinned. Safe on any thread.
class Library {
 public:
  // Throws if two packs have one name. `replays_own_packs` is for a server that has no packs but its recording's.
  Library(const std::vector<PackPointer>& packs, bool replays_own_packs);

  // Offers these from now on. If it throws, as the constructor does, nothing has changed.
  void replace(const std::vector<PackPointer>& packs);
  std::vector<OfferedScenario> offered_scenarios() const;

  // `pack/name`, or a name that only one pack has. Throws protocol::Error.
  OfferedScenario find(std::string_view name) const;

  // Whether new matches get this version of the pack.
  bool is_current(const content::Pack& pack) const;
  // What a rematch would play: the same scenario in the pack's current version or, with `replays_own_packs`, in the
  // same version. Throws protocol::Error if it has been withdrawn.
  OfferedScenario successor(const replay::Origin& origin) const;

  // Matches that pinned the same pack under the same rules share one copy.
  PackPointer pinned(const std::string& hash, const engine::Ruleset& rules, store::Store& store);

 private:
  bool replays_own_packs_;
  std::vector<OfferedScenario> offered_scenarios_;
  mutable std::mutex mutex_;
  // By hash and version of the rules.
  std::map<std::pair<std::string, int>, std::weak_ptr<const content::Pack>> loaded_;
};

}  // namespace fray::host
