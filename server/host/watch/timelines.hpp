#pragma once

#include <map>
#include <mutex>

#include "fray/host/match/match_directory.hpp"
#include "fray/replay/timeline.hpp"

namespace fray::host {

// The timelines of the stored matches that are being watched. All who watch one match share one load of it, also
// those who ask while it is under way. Safe on any thread.
class Timelines {
 public:
  using Opened = std::function<void(replay::TimelinePointer timeline)>;

  explicit Timelines(MatchDirectory& matches) : matches_(matches) {}

  // Either refuses the request, or calls back on its asker's loop. The timeline stays in memory while that pointer
  // has a copy, at the cost of one of those who hold one.
  // It has at least that many `steps`.
  void open(const std::string& match, std::int64_t steps, const Job& request, const Opened& opened);

 private:
  class Shared;

  MatchDirectory& matches_;
  std::mutex mutex_;
  std::map<std::pair<std::string, std::int64_t>, std::weak_ptr<Shared>> by_match_;
};

}  // namespace fray::host
