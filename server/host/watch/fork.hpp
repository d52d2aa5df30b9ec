#pragma once

#include "fray/host/match/match_directory.hpp"
#include "fray/host/watch/watcher.hpp"
#include "fray/protocol/watch_requests.hpp"

namespace fray::host {

// A live match that begins with a recording's steps. They are stored as its own, so it recovers and exports like any
// other.
class Fork {
 public:
  // From where the watcher stands. Throws protocol::Error if that cannot be.
  Fork(Watcher& watcher, const protocol::request::Fork& wanted, Player player, bool keeps_refs);

  // How many new matches it counts as, against its address's quota.
  std::int64_t weight() const;
  // Roughly.
  std::int64_t stored_bytes() const;
  // Makes the match, seats the player and answers the request.
  void start(MatchDirectory& matches, const Job& request) const;

 private:
  Answer take_seats(LiveMatch& live, const Job& job) const;

  replay::TimelinePointer timeline_;
  std::int64_t steps_;
  Player player_;
  engine::Seat seat_;
  MatchMetadata metadata_;
};

}  // namespace fray::host
