#pragma once

#include <unordered_map>

#include "fray/store/memory_store.hpp"
#include "fray/store/registry.hpp"

namespace fray::store {

class MemoryRegistry final : public Registry {
 public:
  // Gives null if there is no such match.
  using FenceOf = std::function<Fence*(const std::string& match)>;

  MemoryRegistry(LeaseClock clock, FenceOf fence_of) : clock_(std::move(clock)), fence_of_(std::move(fence_of)) {}

  // For a match that is created or removed.
  void set_owner(const std::string& match, NodeId node);

  NodeId enlist(const std::string& address, Term term) override;
  bool renew(NodeId node, Term term) override;
  void retire(NodeId node) override;
  std::vector<Node> call_roll() override;
  std::vector<Claim> claim(std::span<const std::string> matches, NodeId node) override;
  void release(std::span<const Holding> holdings) override;
  std::vector<std::string> orphans(int most) override;
  std::string agree(const std::string& name, const std::string& stale, const std::string& proposed, Term term) override;

 private:
  struct Lease {
    Node node;
    std::chrono::steady_clock::time_point expires;
  };

  struct Agreement {
    std::string value;
    std::chrono::steady_clock::time_point expires;
  };

  bool lives(NodeId node) const { return leases_.contains(node) && !leases_.at(node).node.ended; }
  Claim claim_one(const std::string& match, NodeId node);

  LeaseClock clock_;
  FenceOf fence_of_;
  std::map<NodeId, Lease> leases_;
  std::map<std::string, NodeId> owners_;
  std::map<std::string, Agreement> agreed_;
};

}  // namespace fray::store
