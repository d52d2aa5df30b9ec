#pragma once

#include <string>

#include "fray/host/roster.hpp"
#include "fray/replay/origin.hpp"
#include "fray/store/store.hpp"

namespace fray::host {

// All that is durable of a match: its battle and its roster. Every change gathers in an entry for the store.
class Game {
 public:
  // A new match.
  Game(const std::string& id, replay::Origin origin);
  // A stored one. Throws unless every step gives its recorded digest again.
  Game(const std::string& id, const store::StoredMatch& stored, std::shared_ptr<const content::Pack> pack);

  const std::string& id() const { return pending_.match; }
  const replay::Origin& origin() const { return origin_; }
  const engine::Battle& battle() const { return battle_; }
  const Roster& roster() const { return roster_; }
  Roster& change_roster();

  [[nodiscard]] engine::Verdict play(const engine::Input& input);

  // The changes since the last call.
  store::Entry take_entry();

 private:
  void count(const engine::Input& input);

  replay::Origin origin_;
  engine::Battle battle_;
  Roster roster_;
  bool roster_changed_ = false;
  std::int64_t checkpoint_steps_ = 0;
  store::Entry pending_;
};

}  // namespace fray::host
