#pragma once

#include "fray/host/game.hpp"
#include "fray/host/library.hpp"
#include "fray/host/loop.hpp"
#include "fray/store/journal.hpp"

namespace fray::host {

namespace cluster {
class Cluster;
}

// Reads stored matches for one loop, and calls back on it. Only the reading holds up the store, and playing the steps
// again is done a slice at a time.
class Shelf {
 public:
  // Has neither if there is no such match.
  template <class Value>
  struct Result {
    std::unique_ptr<Value> value;
    std::optional<protocol::Error> failure;
  };
  template <class Value>
  using Callback = std::function<void(Result<Value>)>;

  // `on_missing` comes after the callback of a `load` that found nothing.
  Shelf(Loop& loop, store::Journal& journal, Library& library, cluster::Cluster* cluster,
        std::function<void(const std::string&)> on_missing)
      : loop_(loop), journal_(journal), library_(library), cluster_(cluster), on_missing_(std::move(on_missing)) {}

  Loop& loop() const { return loop_; }
  store::Journal& journal() const { return journal_; }
  // Null for a server that has its store to itself.
  cluster::Cluster* cluster() const { return cluster_; }
  void note_missing(const std::string& match) const { on_missing_(match); }

  // A match that gives other digests even from its start is set aside, and fails with `match_damaged`.
  void load(const std::string& match, const Callback<Game>& done, store::From from = store::From::checkpoint);
  void record(const std::string& match, const Callback<std::string>& done);

 private:
  struct Reading;

  // Calls `step` until it returns false, unless the match is missing or cannot be read.
  void replay(const std::string& match, store::From from, std::function<bool(Reading&)> step,
              std::function<void(Reading&, std::exception_ptr)> done);

  Loop& loop_;
  store::Journal& journal_;
  Library& library_;
  cluster::Cluster* cluster_;
  std::function<void(const std::string&)> on_missing_;
};

}  // namespace fray::host
