#pragma once

#include <chrono>

#include "fray/host/auth/admission.hpp"
#include "fray/host/cluster/cluster.hpp"
#include "fray/host/lobby/matchmaker.hpp"
#include "fray/host/lobby/turn_notices.hpp"
#include "fray/host/match/match_directory.hpp"
#include "fray/host/watch/replay_catalog.hpp"

namespace fray::host {

// What players may not do.
struct Locks {
  bool create = false;
  bool seeds = false;
  bool rematch = false;
  // This also keeps a finished match from showing more than its play did.
  bool recordings = false;
};

// The settings and the parts of a server that its sessions use. The `Host` owns them, and all are safe on any thread.
struct Services {
  // For each connection; 0 for no limit.
  int requests_per_second;
  std::chrono::milliseconds heartbeat;
  Locks locks;

  store::Journal& journal;
  Accounts& accounts;
  Admission& admission;
  Library& library;
  MatchDirectory& matches;
  Matchmaker& matchmaker;
  TurnNotices& notices;
  ReplayCatalog& replays;
  // Null for a server that has its store to itself.
  cluster::Cluster* cluster;
};

}  // namespace fray::host
