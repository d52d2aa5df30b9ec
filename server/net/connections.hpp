#pragma once

#include <atomic>
#include <mutex>
#include <unordered_set>

#include "fray/host/host.hpp"
#include "fray/net/connection.hpp"
#include "fray/net/http_port.hpp"
#include "fray/net/metrics.hpp"
#include "fray/net/settings.hpp"

namespace fray::net {

// Owns every game connection of a server, whatever carries it.
class Connections {
 public:
  Connections(host::Host& host, Metrics& metrics, const ClientSettings& settings);

  // These three on the stream's loop. One that is over a quota is told so, and closed.

  // From the game port. If it turns out to speak HTTP, `page_port` serves it.
  void serve(AcceptedStream accepted, HttpPort& page_port);
  // `place` is the one that it has in the quota already, or null.
  void serve_websocket(AcceptedStream accepted, Permit place);
  // For a connection that hands its stream over. It stays under the game's limits.
  void serve_page(HttpPort& page_port, HttpCaller caller);

  // The rest are safe on any thread.

  void forget(const std::shared_ptr<Connection>& closed);
  // Calls `visit` for each connection on its own loop, one at a time, and then `done`.
  void for_each(std::function<void(Connection&)> visit, std::function<void()> done);
  // Dismisses everybody, and all who come later.
  void drain();
  bool is_draining() const { return draining_; }
  // Without those that only fetch the page, though they have a place in the quota too.
  int size() const;

  host::Host& host() const { return host_; }
  Metrics& metrics() const { return metrics_; }
  const ClientSettings& settings() const { return settings_; }

 private:
  void admit(AcceptedStream accepted, Permit place, HttpPort* page_port);

  host::Host& host_;
  Metrics& metrics_;
  ClientSettings settings_;
  ConnectionQuota quota_;
  ConnectionQuota refusals_{limits::polite_refusals, 0};
  ConnectionQuota page_fetchers_{0, 0};
  std::mutex mutex_;
  std::unordered_set<std::shared_ptr<Connection>> open_;
  std::atomic<bool> draining_ = false;
};

}  // namespace fray::net
