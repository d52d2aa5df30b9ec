#pragma once

#include "fray/host/budget/accounts.hpp"
#include "fray/host/budget/fair_queue.hpp"
#include "fray/host/match/library.hpp"
#include "fray/host/match/match_record.hpp"
#include "fray/host/settings.hpp"
#include "fray/store/journal.hpp"

namespace fray::host {

namespace cluster {
class Cluster;
}

// Reads stored matches for one loop, and calls back on it. Only the reading holds up the store, and playing the steps
// again is done a slice at a time.
class MatchLoader {
 public:
  // Has neither if there is no such match.
  template <class Value>
  struct Result {
    std::unique_ptr<Value> value;
    std::optional<protocol::Error> failure;
  };
  template <class Value>
  using Callback = std::function<void(Result<Value>)>;

  // What all the shelves of a host share.
  struct Parts {
    store::Journal& journal;
    Library& library;
    Accounts& accounts;
    const Settings& settings;
    // Null for a server that has its store to itself.
    cluster::Cluster* cluster;
    // Comes after the callback of a `load` that found nothing.
    std::function<void(const std::string&)> on_missing;
  };

  MatchLoader(FairQueue& queue, const Parts& parts) : queue_(queue), parts_(parts) {}

  FairQueue& queue() const { return queue_; }
  Loop& loop() const { return queue_.loop(); }
  store::Journal& journal() const { return parts_.journal; }
  Accounts& accounts() const { return parts_.accounts; }
  const Settings& settings() const { return parts_.settings; }
  cluster::Cluster* cluster() const { return parts_.cluster; }
  void note_missing(const std::string& match) const { parts_.on_missing(match); }

  // The time and the memory that these take are the payer's, and they fail if that has no room.
  // A match that gives other digests even from its start is set aside, and fails with `match_damaged`.
  void load(const std::string& match, const SharePointer& payer, const Callback<MatchRecord>& done,
            store::From from = store::From::checkpoint);
  void write_recording(const std::string& match, const SharePointer& payer, const Callback<std::string>& done);
  void read_timeline(const std::string& match, const SharePointer& payer,
                     const Callback<replay::TimelinePointer>& done);

 private:
  struct Reading;

  // Calls `step` until it returns false, unless the match is missing or cannot be read.
  void replay(const std::string& match, const SharePointer& payer, store::From from, std::function<bool(Reading&)> step,
              std::function<void(Reading&, std::exception_ptr)> done);

  FairQueue& queue_;
  const Parts& parts_;
};

}  // namespace fray::host
