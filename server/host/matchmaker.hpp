#pragma once

#include <list>
#include <map>

#include "fray/host/job.hpp"
#include "fray/host/library.hpp"
#include "fray/host/tokens.hpp"

namespace fray::host {

class Host;

// Seats players in quick matches. It takes those of one scenario one at a time, so two who ask at once meet.
class Matchmaker {
 public:
  struct Seeker {
    // Only its asker and id are used.
    Job request;
    Player player;
    Offer offer;
    std::string class_name;
    int tries = 0;
  };

  Matchmaker(Host& host, Loop& loop) : host_(host), loop_(loop) {}

  // From any thread.
  void seek(Seeker seeker);

 private:
  // Each of these serves the first in the scenario's queue.
  void look(const std::string& scenario);
  void try_to_join(const std::string& scenario, const std::optional<std::string>& match);
  void serve_next(const std::string& scenario);

  Host& host_;
  Loop& loop_;
  std::map<std::string, std::list<Seeker>> queues_;
};

}  // namespace fray::host
