#pragma once

#include <chrono>
#include <span>

#include "fray/store/store.hpp"

namespace fray::store {

struct Node {
  NodeId id = 0;
  std::string address;
  bool ended = false;

  friend bool operator==(const Node&, const Node&) = default;
};

struct Claim {
  enum class Outcome : std::uint8_t { granted, taken, missing };

  Outcome outcome = Outcome::missing;
  // If it is granted.
  Fence fence;
  // If it is taken. Its id is 0 if the store could not tell, and then it is worth asking again.
  Node owner;
  // It is granted, and its last owner ended without releasing it.
  bool was_orphan = false;
};

struct Holding {
  std::string match;
  Fence fence;
};

// Which nodes share a store, and which of them owns each match. Leases run on the store's clock.
// Like its store, it is used by one thread at a time, and every call may throw StoreError.
class Registry {
 public:
  using Term = std::chrono::milliseconds;

  virtual ~Registry() = default;

  // Begins a lease under an id that no node has had.
  virtual NodeId enlist(const std::string& address, Term term) = 0;
  // False once the node has ended, which is for ever.
  virtual bool renew(NodeId node, Term term) = 0;
  virtual void retire(NodeId node) = 0;
  // Ends the nodes whose leases have run out. Returns the living and the lately ended, by id.
  virtual std::vector<Node> call_roll() = 0;

  // One answer for each match. A living node is granted those that no other living node owns, each under a new fence,
  // so no commit from before can land after it.
  virtual std::vector<Claim> claim(std::span<const std::string> matches, NodeId node) = 0;
  // Passes over those that have been claimed since.
  virtual void release(std::span<const Holding> holdings) = 0;
  // Matches that ended nodes did not release.
  virtual std::vector<std::string> orphans(int most) = 0;

  // The value under this name. It becomes `proposed`, for `term`, if there is none or it is `stale`.
  virtual std::string agree(const std::string& name, const std::string& stale, const std::string& proposed,
                            Term term) = 0;
};

}  // namespace fray::store
