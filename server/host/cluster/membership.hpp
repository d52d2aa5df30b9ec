#pragma once

#include <atomic>
#include <mutex>

#include "fray/host/base/loop.hpp"
#include "fray/store/journal.hpp"
#include "fray/store/registry.hpp"

namespace fray::host::cluster {

// This node's lease, and what it knows of the other nodes. It works on one loop, and may be asked from any thread.
//
// A lease is counted here from the moment that it was asked for, so it runs out here before it does in the store. One
// that has run out is never renewed: the node enlists again, under a new id and with no matches.
class Membership {
 public:
  using Term = store::Registry::Term;

  // Each is called on the loop.
  struct Hooks {
    // Once, when it first has a lease.
    std::function<void()> joined;
    std::function<void()> lapsed;
    std::function<void(const std::string& match)> orphaned;
  };

  // `journal` should be its own, so that no renewal waits behind other work.
  Membership(Loop& loop, store::Journal& journal, Term term) : loop_(loop), journal_(journal), term_(term) {}

  // Before the loops run.
  void start(std::string address, Hooks hooks);
  // Gives up the lease for good, after what `commits` has been given. Calls back on the loop, also if that fails.
  void leave(store::Journal& commits, Loop::Task done);

  // The id under which this node may own matches, or 0.
  store::NodeId node(Time now) const { return now < valid_until_.load() ? node_.load() : 0; }
  Term term() const { return term_; }
  const std::string& address() const { return address_; }
  // These two are as of the latest roll.
  std::vector<store::Node> others() const;
  bool has_ended(const std::string& address) const;

 private:
  struct Renewal;

  void beat();
  void renew();
  void renewed(const Renewal& renewal);
  void note_roll(const std::vector<store::Node>& roll);
  void lapse_if_due();
  void lapse();

  Loop& loop_;
  store::Journal& journal_;
  Term term_;
  std::string address_;
  Hooks hooks_;
  std::atomic<store::NodeId> node_ = 0;
  std::atomic<Time> valid_until_;
  // Its previous id, until the store has been told that this has ended.
  store::NodeId former_ = 0;
  bool is_renewing_ = false;
  bool leaving_ = false;
  std::string last_failure_;
  Time next_adoption_;
  mutable std::mutex mutex_;
  std::vector<store::Node> roll_;
};

}  // namespace fray::host::cluster
