#pragma once

#include <exception>
#include <functional>

#include "fray/host/budget/fair_queue.hpp"
#include "fray/host/match/archive.hpp"
#include "fray/host/match/library.hpp"
#include "fray/host/match/match_record.hpp"
#include "fray/host/match/outages.hpp"
#include "fray/replay/timeline.hpp"
#include "fray/store/journal.hpp"

namespace fray::host {

// Reads stored matches for one loop, and calls back on it. Only the reading holds up the store, and playing the steps
// again is done a slice at a time. The `MatchDirectory` owns it. It may be called from any thread.
class MatchLoader {
 public:
  // Both are empty if there is no such match.
  template <class Value>
  struct Result {
    std::unique_ptr<Value> value;
    std::optional<protocol::Error> failure;
  };
  template <class Value>
  using Callback = std::function<void(Result<Value>)>;

  MatchLoader(FairQueue& queue, store::Journal& journal, Library& library, const Totals& totals, Outages& outages)
      : queue_(queue), journal_(journal), library_(library), totals_(totals), outages_(outages) {}

  // The time and the memory that these take are the payer's, and they fail if that has no room.
  // A match that gives other digests even from its start is set aside, and fails with `match_damaged`.
  void load(const std::string& match, const SharePointer& payer, const Callback<MatchRecord>& done,
            store::From from = store::From::checkpoint);
  void write_recording(const std::string& match, const SharePointer& payer, const Callback<std::string>& done,
                       Marks marks = Marks::left_out);
  void read_timeline(const std::string& match, const SharePointer& payer,
                     const Callback<replay::TimelinePointer>& done);

 private:
  struct Reading;

  // Calls `step` until it returns false, unless the match is missing or cannot be read.
  void replay(const std::string& match, const SharePointer& payer, store::From from, std::function<bool(Reading&)> step,
              std::function<void(Reading&, std::exception_ptr)> done);

  FairQueue& queue_;
  store::Journal& journal_;
  Library& library_;
  const Totals& totals_;
  Outages& outages_;
};

}  // namespace fray::host
