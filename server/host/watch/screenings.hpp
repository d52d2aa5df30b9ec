#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "fray/host/job.hpp"
#include "fray/replay/timeline.hpp"

namespace fray::host {

class Host;

// Recordings from outside, which only the server's operator can bring in.
struct Exhibits {
  // By the code that `watch` takes.
  std::map<std::string, replay::TimelinePointer> recordings;
  // The server has one user, and no backend that would believe a fork's result.
  bool is_private = false;
};

// Looks like a match's code, and is the same after a restart.
std::string code_of_recording(std::string_view identity);

// What one player has been let in to watch.
struct Screening {
  std::string code;
  replay::TimelinePointer timeline;
  // Fields of a snapshot: who played.
  std::string players = "[]";
  // A fork's recording holds the seed and the pack, so forking is for those who could have them anyway.
  bool may_fork = true;
};

// Finds what is to be watched. All who watch one match share its timeline. Safe on any thread.
class Screenings {
 public:
  using Opened = std::function<void(const Job& request, Screening screening)>;

  explicit Screenings(Host& host) : host_(host) {}

  // The code of a private server's recording. Throws protocol::Error on any other server.
  const std::string& only_code() const;
  // Either refuses the request, or calls back on its asker's loop.
  void open(const std::string& code, std::string player, Job request, Opened opened);

 private:
  void open_copy(const Job& request, const std::string& code, const std::string& player, const Opened& opened);
  void show(const Job& request, Screening screening, const Opened& opened);
  void load(const Job& request, const Screening& screening, const Opened& opened);
  replay::TimelinePointer find(const std::string& code);
  // Each throws protocol::Error if the timelines in memory take all that they may.
  void check_room();
  replay::TimelinePointer share(const std::string& code, const replay::TimelinePointer& timeline);

  Host& host_;
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<const replay::Timeline>> in_memory_;
};

}  // namespace fray::host
