#pragma once

#include <deque>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>

#include "fray/host/match/match.hpp"

namespace fray::host {

// Owns the matches that are in memory, each on the loop that its id picks, and takes jobs to them. It unloads a match
// that is idle. The `Host` owns it. Safe on any thread.
class MatchDirectory {
 public:
  struct Parts {
    store::Journal& journal;
    Library& library;
    Accounts& accounts;
    Outages& outages;
    MatchPolicy policy;
    // Null for a server that has its store to itself.
    Ownership* ownership;
  };

  MatchDirectory(std::span<Loop* const> loops, const Parts& parts);

  // `job` runs once the match exists.
  void create(NewMatch match, Job job);
  void submit(const std::string& match, Job job);
  // Loads it, so that its timers and bots go on though nobody asks for it. Calls back on its loop, also if that fails.
  void wake(const std::string& match, Loop::Task done = nullptr);
  void leave(const std::string& match, const PeerPointer& peer);
  // Gives up the matches that were claimed under a lease that has run out.
  void check_leases();

  FairQueue& queue_of(const std::string& match) { return shard_of(match).queue; }
  // For one of the loops that it was given.
  FairQueue& queue_of(const Loop& loop);
  // For reading a match as far as it is committed, which needs no ownership.
  MatchLoader& loader_of(const std::string& match) { return shard_of(match).loader; }

 private:
  struct Entry {
    std::shared_ptr<Match> match;
    // Of whoever first asked for it.
    AccountPointer account;
  };

  // The part of the directory that lives on one loop.
  struct Shard {
    Shard(MatchDirectory& directory, Loop& loop, const Parts& parts);

    FairQueue queue;
    MatchLoader loader;
    Match::Environment environment;
    std::unordered_map<std::string, Entry> matches;
  };

  Shard& shard_of(const std::string& match);
  SharePointer share_of(const Job& job) const {
    if (job.asker) return job.asker->share();
    return job.share ? job.share : accounts_.own_share();
  }
  // `first` is the match's state if it is not in the directory yet.
  static void hand_over(Shard& shard, const std::string& id, MatchState first, Job&& job);
  void forget_if_unused(const std::string& match);
  void sweep(Shard& shard);

  Accounts& accounts_;
  std::deque<Shard> shards_;
};

}  // namespace fray::host
