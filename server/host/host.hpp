#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "fray/host/limits.hpp"
#include "fray/host/match.hpp"

namespace fray::host {

struct Settings {
  // For each connection; 0 for no limit.
  int requests_per_second = limits::requests_per_second;
};

// The matches of one server, each on the loop that its id picks. Safe on any thread.
// The loops must have stopped before it is destroyed.
class Host {
 public:
  Host(std::span<Loop* const> loops, store::Journal& journal, const std::vector<PackPointer>& packs, Tokens tokens,
       Settings settings);

  const Library& library() const { return library_; }
  const Tokens& tokens() const { return tokens_; }
  const Settings& settings() const { return settings_; }

  // `job` runs once the match exists.
  void create(replay::Origin origin, Job job);
  void submit(const std::string& match, Job job);
  void leave(const std::string& match, const PeerPointer& peer);

 private:
  struct Shard {
    Loop* loop;
    std::unordered_map<std::string, std::shared_ptr<Match>> matches;
  };

  Shard& shard_of(const std::string& match);
  Match& open(Shard& shard, const std::string& id, std::unique_ptr<Game> game);
  void sweep(Shard& shard);

  store::Journal& journal_;
  Library library_;
  Tokens tokens_;
  Settings settings_;
  std::vector<Shard> shards_;
};

}  // namespace fray::host
