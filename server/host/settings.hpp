#pragma once

#include <map>

#include "fray/host/auth/admission.hpp"
#include "fray/host/budget/quotas.hpp"
#include "fray/replay/timeline.hpp"

namespace fray::host {

// What players may not do.
struct Locks {
  bool create = false;
  bool seeds = false;
  bool rematch = false;
  // This also keeps a finished match from showing more than its play did.
  bool recordings = false;
};

// Recordings from outside, which only the server's operator can bring in.
struct ServedRecordings {
  // By the code that `watch` takes.
  std::map<std::string, replay::TimelinePointer> recordings;
  // The server has one user, and no backend that would believe a fork's result.
  bool is_private = false;
};

struct Settings {
  // For each connection; 0 for no limit.
  int requests_per_second = limits::requests_per_second;
  AdmissionRules admission;
  Quotas quotas;
  std::chrono::milliseconds heartbeat = limits::heartbeat;
  // A match that has not changed for this long is removed; 0 keeps everything.
  std::chrono::seconds retention{0};
  Locks locks;
  ServedRecordings served_recordings;
};

}  // namespace fray::host
