#pragma once

#include <deque>
#include <span>
#include <unordered_map>
#include <vector>

#include "fray/host/lobby/lists.hpp"
#include "fray/host/lobby/matchmaker.hpp"
#include "fray/host/match/match.hpp"
#include "fray/host/watch/replay_catalog.hpp"

namespace fray::host {

// The matches of one server, each on the loop that its id picks. Safe on any thread.
// The loops must have stopped before it is destroyed.
class Host {
 public:
  Host(std::span<Loop* const> loops, store::Journal& journal, const std::vector<PackPointer>& packs, Tokens tokens,
       Settings settings, cluster::Cluster* cluster = nullptr);

  Library& library() { return library_; }
  Admission& admission() { return admission_; }
  Matchmaker& matchmaker() { return matchmaker_; }
  ReplayCatalog& replays() { return replays_; }
  Accounts& accounts() { return accounts_; }
  std::size_t matches_in_memory() const { return accounts_.totals().matches(); }
  store::Journal& journal() { return journal_; }
  const Settings& settings() const { return settings_; }
  // Null for a server that has its store to itself.
  cluster::Cluster* cluster() const { return cluster_; }
  FairQueue& queue_of(const std::string& match) { return shard_of(match).queue; }
  // For one of the loops that it was given.
  FairQueue& queue_of(const Loop& loop);
  // What a new match of the same kind would play. Throws protocol::Error if that has been withdrawn.
  OfferedScenario successor(const replay::Origin& origin) const;

  // `job` runs once the match exists.
  void create(NewMatch match, Job job);
  void submit(const std::string& match, Job job);
  void leave(const std::string& match, const PeerPointer& peer);
  // For reading a match as far as it is committed, which needs no ownership.
  MatchLoader& loader_of(const std::string& match) { return shard_of(match).loader; }
  // For a request of the operator or the backend.
  SharePointer own_share() const { return std::make_shared<Share>(accounts_.own()); }
  // Gives up the matches that were claimed under a lease that has run out.
  void check_leases();
  // Stored matches, loaded or not. Calls back on `loop`.
  void list(const store::Query& query, Loop& loop, std::function<void(const MatchPage&)> done);

 private:
  struct Resident {
    std::shared_ptr<Match> match;
    // Of whoever first asked for it.
    AccountPointer account;
  };

  struct Shard {
    Shard(Loop& loop, const MatchLoader::Parts& parts) : queue(loop, parts.accounts.totals()), loader(queue, parts) {}

    FairQueue queue;
    MatchLoader loader;
    std::unordered_map<std::string, Resident> matches;
  };

  Shard& shard_of(const std::string& match);
  void hand_over(Shard& shard, const std::string& id, bool is_new, Job job);
  SharePointer share_of(const Job& job) const { return job.asker ? job.asker->share() : own_share(); }
  void forget_if_unused(const std::string& match);
  void sweep(Shard& shard);
  void keep_accounts(Loop& loop);

  store::Journal& journal_;
  cluster::Cluster* cluster_;
  Library library_;
  Admission admission_;
  Settings settings_;
  Accounts accounts_;
  MatchLoader::Parts parts_;
  Matchmaker matchmaker_;
  ReplayCatalog replays_{*this};
  std::deque<Shard> shards_;
};

}  // namespace fray::host
