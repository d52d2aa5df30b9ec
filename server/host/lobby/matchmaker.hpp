#pragma once

#include <list>
#include <map>

#include "fray/host/auth/tokens.hpp"
#include "fray/host/match/match_directory.hpp"

namespace fray::host {

// Seats players in quick matches. It takes those of one scenario one at a time, so two who ask at once meet. The nodes
// of a cluster agree on the code of the next match that is opened, so two who ask on different nodes meet too.
// The `Host` owns it, and it lives on one loop.
class Matchmaker {
 public:
  struct Seeker {
    // Only its asker and id are used.
    Job request;
    Player player;
    OfferedScenario offered;
    std::string class_name;
    int tries = 0;
    // The last code that the nodes had agreed on.
    std::string agreed;
  };

  Matchmaker(Loop& loop, MatchDirectory& matches, const Library& library, store::Journal& journal, bool is_in_cluster)
      : loop_(loop), matches_(matches), library_(library), journal_(journal), is_in_cluster_(is_in_cluster) {}

  // From any thread.
  void seek(Seeker seeker);

 private:
  // Each of these serves the first in the scenario's queue.
  void look(const std::string& scenario);
  void open_match(const std::string& scenario);
  // Makes a new match if none is given.
  void try_to_join(const std::string& scenario, const std::optional<std::string>& match);
  // From any thread. Returns whether the seeker is to try another match.
  bool goes_on(const std::string& scenario, bool may_retry, const Answer& answer);
  void serve_next(const std::string& scenario);

  Loop& loop_;
  MatchDirectory& matches_;
  const Library& library_;
  store::Journal& journal_;
  bool is_in_cluster_;
  std::map<std::string, std::list<Seeker>> queues_;
};

}  // namespace fray::host
