#include "fray/store/memory_registry.hpp"

namespace fray::store {

void MemoryRegistry::set_owner(const std::string& match, NodeId node) {
  if (node == 0) {
    owners_.erase(match);
  } else {
    owners_[match] = node;
  }
}

NodeId MemoryRegistry::enlist(const std::string& address, Term term) {
  const NodeId id = std::ssize(leases_) + 1;
  leases_[id] = {{id, address}, clock_() + term};
  return id;
}

bool MemoryRegistry::renew(NodeId node, Term term) {
  if (!lives(node)) return false;
  leases_.at(node).expires = clock_() + term;
  return true;
}

void MemoryRegistry::retire(NodeId node) {
  if (lives(node)) leases_.at(node).node.ended = true;
}

std::vector<Node> MemoryRegistry::call_roll() {
  std::vector<Node> nodes;
  for (auto& [id, lease] : leases_) {
    if (lease.expires <= clock_()) lease.node.ended = true;
    nodes.push_back(lease.node);
  }
  return nodes;
}

std::vector<Claim> MemoryRegistry::claim(std::span<const std::string> matches, NodeId node) {
  std::vector<Claim> claims;
  for (const std::string& match : matches) claims.push_back(claim_one(match, node));
  return claims;
}

Claim MemoryRegistry::claim_one(const std::string& match, NodeId node) {
  Fence* fence = fence_of_(match);
  if (fence == nullptr) return {Claim::Outcome::missing};
  if (fence->node != node && lives(fence->node)) return {Claim::Outcome::taken, {}, leases_.at(fence->node).node};
  if (!lives(node)) return {Claim::Outcome::taken};
  const bool was_orphan = fence->node != 0 && fence->node != node;
  *fence = {node, fence->epoch + 1};
  set_owner(match, node);
  return {Claim::Outcome::granted, *fence, {}, was_orphan};
}

void MemoryRegistry::release(std::span<const Holding> holdings) {
  for (const Holding& holding : holdings) {
    Fence* fence = fence_of_(holding.match);
    if (fence == nullptr || *fence != holding.fence) continue;
    fence->node = 0;
    set_owner(holding.match, 0);
  }
}

std::vector<std::string> MemoryRegistry::orphans(int most) {
  std::vector<std::string> matches;
  for (const auto& [match, owner] : owners_) {
    if (!lives(owner) && std::ssize(matches) < most) matches.push_back(match);
  }
  return matches;
}

std::string MemoryRegistry::agree(const std::string& name, const std::string& stale, const std::string& proposed,
                                  Term term) {
  const auto [entry, is_new] = agreed_.try_emplace(name);
  Agreement& agreed = entry->second;
  if (is_new || agreed.value == stale || agreed.expires <= clock_()) agreed = {proposed, clock_() + term};
  return agreed.value;
}

}  // namespace fray::store
