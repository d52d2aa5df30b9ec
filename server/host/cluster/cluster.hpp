#pragma once

#include <span>

#include "fray/host/cluster/claims.hpp"
#include "fray/host/cluster/inbound_link.hpp"
#include "fray/host/cluster/membership.hpp"
#include "fray/host/cluster/outbound_link.hpp"
#include "fray/host/match/match_directory.hpp"
#include "fray/host/match/ownership.hpp"

namespace fray::host::cluster {

// One node's part in a cluster: its lease, its claims and its links. It has no socket and no clock of its own.
// The server owns it, beside its `Host`. Safe on any thread, unless noted.
// The loops must have stopped before it is destroyed.
class Cluster final : public Ownership {
 public:
  struct Parts {
    // The host's own, and one for the lease alone. Their stores must be one, and have a registry.
    store::Journal& journal;
    store::Journal& lease_journal;
    // The same on every node.
    Tokens key;
    Membership::Term lease;
    Dial dial;
  };

  Cluster(std::span<Loop* const> loops, Parts parts);

  // Before the loops run. `address` is what other nodes dial. `joined` comes once this one can own matches.
  void start(MatchDirectory& matches, std::string address, InboundLink::Handlers handlers, Loop::Task joined);
  // Hands its matches over, and asks the nodes that have links to it to hang up.
  void leave();
  bool is_leaving() const { return is_leaving_; }
  bool has_left() const { return has_retired_ && inbound_links_ == 0; }

  const Membership& membership() const { return membership_; }

  store::NodeId node(Time now) const override { return membership_.node(now); }
  Duration lease() const override { return parts_.lease; }
  Redirect redirect_to_any_node() override;
  void claim(const std::string& match, store::NodeId claimant, Claimed done) override {
    claims_.claim(match, claimant, std::move(done));
  }
  void release(store::Holding holding) override { claims_.release(std::move(holding)); }

  // These three only on one of the loops, to which the channel or the wire then belongs.
  Loop& current_loop() { return *here().loop; }
  Channel open(const std::string& address, std::shared_ptr<Channel::Listener> listener);
  void receive(WirePointer wire, std::string greeting, std::shared_ptr<const void> permit);

  void count_relayed() { relayed_.fetch_add(1, std::memory_order_relaxed); }
  std::int64_t relayed() const { return relayed_; }

 private:
  // Each loop has links of its own, so relaying takes no lock and no other thread.
  struct LoopLinks {
    Loop* loop;
    std::map<std::string, std::shared_ptr<OutboundLink>> outbound;
    std::map<std::int64_t, std::shared_ptr<InboundLink>> inbound;
    // Of channels and inbound links.
    std::int64_t last_number = 0;
    Time next_warning;
  };

  LoopLinks& here();
  std::shared_ptr<OutboundLink> dial(LoopLinks& links, const std::string& address);

  Parts parts_;
  Membership membership_;
  Claims claims_{parts_.journal};
  InboundLink::Handlers handlers_;
  std::vector<LoopLinks> links_of_loops_;
  std::atomic<std::size_t> guesses_ = 0;
  std::atomic<std::int64_t> relayed_ = 0;
  std::atomic<int> inbound_links_ = 0;
  std::atomic<bool> is_leaving_ = false;
  std::atomic<bool> has_retired_ = false;
};

}  // namespace fray::host::cluster
