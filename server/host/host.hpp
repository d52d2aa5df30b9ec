#pragma once

#include <atomic>
#include <chrono>
#include <span>
#include <string>
#include <vector>

#include "fray/host/base/limits.hpp"
#include "fray/host/session/services.hpp"

namespace fray::host {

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
  // From a `hurry` until a bot stands in.
  std::chrono::milliseconds hurry_delay = limits::hurry_delay;
  // It may read the feed of turns, which then also has those of players who are connected.
  bool has_backend = false;
  // For matches whose creators name none, in place of each scenario's usual one.
  std::optional<bots::Kind> bot_kind;
};

// Owns the parts of one server, connects them, and starts its housekeeping. Safe on any thread.
// The loops must have stopped before it is destroyed.
class Host {
 public:
  // `cluster` is null for a server that has its store to itself.
  Host(std::span<Loop* const> loops, store::Journal& journal, const std::vector<PackPointer>& packs, Tokens tokens,
       Settings settings, cluster::Cluster* cluster = nullptr);

  // Before the loops run. `address` is what other nodes dial. `joined` comes once this one can own matches.
  void join_cluster(std::string address, cluster::CallHandler serve_call, Loop::Task joined);

  const Settings& settings() const { return settings_; }
  // What a `Session` is made with.
  const Services& services() const { return services_; }

  store::Journal& journal() const { return services_.journal; }
  cluster::Cluster* cluster() const { return services_.cluster; }
  Accounts& accounts() { return accounts_; }
  Admission& admission() { return admission_; }
  Library& library() { return library_; }
  MatchDirectory& matches() { return matches_; }
  // Requests that wait for news are then answered without it.
  void stop_waiting() { is_stopping_ = true; }
  bool is_stopping() const { return is_stopping_; }
  std::size_t matches_in_memory() const { return accounts_.totals().matches(); }

 private:
  void keep_accounts(Loop& loop);

  Settings settings_;
  Accounts accounts_;
  Admission admission_;
  Library library_;
  Outages outages_;
  MatchDirectory matches_;
  Matchmaker matchmaker_;
  TurnNotices notices_;
  ReplayCatalog replays_;
  Services services_;
  std::atomic<bool> is_stopping_ = false;
};

}  // namespace fray::host
