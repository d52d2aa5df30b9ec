#pragma once

#include <functional>
#include <optional>
#include <string>

#include "fray/host/base/loop.hpp"
#include "fray/host/match/redirect.hpp"
#include "fray/store/registry.hpp"

namespace fray::host {

// What a match needs of a cluster, where only one node at a time may play it. Safe on any thread.
class Ownership {
 public:
  // Called on any thread. Gets nothing if the store failed.
  using Claimed = std::function<void(const std::optional<store::Claim>& claim)>;

  virtual ~Ownership() = default;

  // The id under which this node may own matches, or 0 while it has no lease.
  virtual store::NodeId node(Time now) const = 0;
  // How long a match can be out of reach after its owner has died.
  virtual Duration lease() const = 0;
  // Where a node without a lease sends its requests.
  virtual Redirect redirect_to_any_node() = 0;
  virtual void claim(const std::string& match, store::NodeId claimant, Claimed done) = 0;
  virtual void release(store::Holding holding) = 0;
};

}  // namespace fray::host
