#pragma once

#include <atomic>
#include <mutex>
#include <unordered_set>

#include "fray/net/connection.hpp"
#include "fray/net/metrics.hpp"
#include "fray/net/settings.hpp"

namespace fray::net {

// Every game connection of a server, whatever carries it.
class Crowd {
 public:
  Crowd(host::Host& host, Metrics& metrics, const LinkSettings& settings);

  // On the arrival's loop. One that is over a quota is told so, and closed.
  void serve(Arrival arrival);

  // The rest are safe on any thread.

  void forget(const std::shared_ptr<Connection>& closed);
  // Calls `visit` for each connection on its own loop, one at a time, and then `done`.
  void tour(std::function<void(Connection&)> visit, std::function<void()> done);
  // Dismisses everybody, and all who come later.
  void drain();
  bool is_draining() const { return draining_; }
  int size() const { return gate_.count(); }

  host::Host& host() const { return host_; }
  Metrics& metrics() const { return metrics_; }
  const LinkSettings& settings() const { return settings_; }

 private:
  host::Host& host_;
  Metrics& metrics_;
  LinkSettings settings_;
  Gate gate_;
  Gate refusals_{limits::polite_refusals, 0};
  std::mutex mutex_;
  std::unordered_set<std::shared_ptr<Connection>> connections_;
  std::atomic<bool> draining_ = false;
};

}  // namespace fray::net
