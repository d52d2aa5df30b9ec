#pragma once

#include <functional>
#include <map>
#include <string>

#include "fray/host/watch/timelines.hpp"

namespace fray::host {

// Recordings from files, which only the server's operator can bring in.
struct ServedRecordings {
  // By the code that `watch` takes.
  std::map<std::string, replay::TimelinePointer> by_code;
  // The server has one user, and no backend that would believe a fork's result.
  bool is_private = false;
};

// Looks like a match's code, and is the same after a restart.
std::string code_of_recording(std::string_view identity);

// What one player has been let in to watch.
struct ReplayAccess {
  std::string code;
  replay::TimelinePointer timeline;
  // Who played, as the JSON of a snapshot's `players`.
  std::string players = "[]";
  // A fork's recording holds the seed and the pack, so forking is for those who could have them anyway.
  bool may_fork = true;
  // Unless it is empty, the one view that may be shown.
  std::string only_team;
  bool is_from_file = false;
  // Those that the store had, and whether more may come. Only the operator watches such a match.
  std::int64_t steps = 0;
  bool is_live = false;
};

// Finds what is to be watched, and decides who may see what of it. The `Host` owns it. Safe on any thread.
class ReplayCatalog {
 public:
  using Opened = std::function<void(const Job& request, ReplayAccess access)>;

  // With `keeps_secrets`, a stored match is shown only to its players, and to each only as their team saw it.
  ReplayCatalog(MatchDirectory& matches, const ServedRecordings& served, bool keeps_secrets)
      : matches_(matches), served_(served), keeps_secrets_(keeps_secrets), timelines_(matches) {}

  bool is_private() const { return served_.is_private; }
  // The code of a private server's recording. Throws protocol::Error on any other server.
  const std::string& only_code() const;
  // Either refuses the request, or calls back on its asker's loop.
  void open(const std::string& code, std::string player, Job request, Opened opened);

 private:
  void open_copy(const Job& request, const std::string& code, const std::string& player, const Opened& opened);
  void describe_for(ReplayAccess& access, const MatchRecord& record, const std::string& player) const;
  void show(const Job& request, ReplayAccess access, const Opened& opened);

  MatchDirectory& matches_;
  const ServedRecordings& served_;
  bool keeps_secrets_;
  Timelines timelines_;
};

}  // namespace fray::host
