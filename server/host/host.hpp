#pragma once

#include <atomic>
#include <span>
#include <unordered_map>
#include <vector>

#include "fray/host/address_counts.hpp"
#include "fray/host/door.hpp"
#include "fray/host/limits.hpp"
#include "fray/host/listing.hpp"
#include "fray/host/match.hpp"
#include "fray/host/matchmaker.hpp"
#include "fray/host/watch/screenings.hpp"

namespace fray::host {

// What players may not do.
struct Locks {
  bool create = false;
  bool seeds = false;
  bool rematch = false;
  bool recordings = false;
};

struct Settings {
  // For each connection; 0 for no limit.
  int requests_per_second = limits::requests_per_second;
  Admission admission;
  std::chrono::milliseconds heartbeat = limits::heartbeat;
  // A match that has not changed for this long is removed; 0 keeps everything.
  std::chrono::seconds retention{0};
  Locks locks;
  Exhibits exhibits;
};

// The matches of one server, each on the loop that its id picks. Safe on any thread.
// The loops must have stopped before it is destroyed.
class Host {
 public:
  Host(std::span<Loop* const> loops, store::Journal& journal, const std::vector<PackPointer>& packs, Tokens tokens,
       Settings settings, cluster::Cluster* cluster = nullptr);

  Library& library() { return library_; }
  Door& door() { return door_; }
  Matchmaker& matchmaker() { return matchmaker_; }
  Screenings& screenings() { return screenings_; }
  std::size_t matches_in_memory() const { return matches_in_memory_; }
  // Those of them that a request from this address brought there.
  int loaded_for(const std::string& address) const { return loaded_.of(address); }
  store::Journal& journal() { return journal_; }
  const Settings& settings() const { return settings_; }
  // Null for a server that has its store to itself.
  cluster::Cluster* cluster() const { return cluster_; }
  Loop& loop_of(const std::string& match) { return *shard_of(match).loop; }

  // `job` runs once the match exists.
  void create(NewMatch match, Job job);
  void submit(const std::string& match, Job job);
  void leave(const std::string& match, const PeerPointer& peer);
  // As far as it is committed. Calls back on the match's loop.
  void record(const std::string& match, const Shelf::Callback<std::string>& done);
  // The same, for a copy of its game. This needs no ownership.
  void peek(const std::string& match, const Shelf::Callback<Game>& done);
  // Gives up the matches that were claimed under a lease that has run out.
  void check_leases();
  // Stored matches, loaded or not. Calls back on `loop`.
  void list(const store::Query& query, Loop& loop, std::function<void(const MatchPage&)> done);

 private:
  struct Resident {
    std::shared_ptr<Match> match;
    // Of whoever first asked for it. Empty for an operator or a backend.
    std::string address;
  };

  struct Shard {
    Loop* loop;
    Shelf shelf;
    std::unordered_map<std::string, Resident> matches;
  };

  Shard& shard_of(const std::string& match);
  void hand_over(Shard& shard, const std::string& id, bool is_new, Job job);
  // If so, it is no longer counted.
  bool lets_go(const Resident& resident);
  void forget_if_unused(const std::string& match);
  void sweep(Shard& shard);

  store::Journal& journal_;
  cluster::Cluster* cluster_;
  Library library_;
  Door door_;
  std::atomic<std::size_t> matches_in_memory_ = 0;
  AddressCounts loaded_;
  Settings settings_;
  Matchmaker matchmaker_;
  Screenings screenings_{*this};
  std::vector<Shard> shards_;
};

}  // namespace fray::host
