#pragma once

#include <mutex>

#include "fray/store/journal.hpp"
#include "fray/store/registry.hpp"

namespace fray::host::cluster {

// Claims and releases matches. All that gather while the store is busy go to it in one call, since a failover brings
// thousands at once. Safe on any thread.
class Claims {
 public:
  // On any thread. Gets nothing if the store failed.
  using Done = std::function<void(const std::optional<store::Claim>& claim)>;

  explicit Claims(store::Journal& journal) : journal_(journal) {}

  void claim(const std::string& match, store::NodeId node, Done done);
  // If this fails, the match stays this node's, and is loaded here again when it is next wanted.
  void release(store::Holding holding);

 private:
  struct Requests {
    std::vector<std::string> matches;
    std::vector<Done> dones;
  };

  struct Batch {
    std::vector<store::Holding> releases;
    std::map<store::NodeId, Requests> claims;
  };

  void add(const std::function<void(Batch&)>& change);
  void send(store::Registry& registry);

  store::Journal& journal_;
  std::mutex mutex_;
  std::optional<Batch> waiting_;
};

}  // namespace fray::host::cluster
