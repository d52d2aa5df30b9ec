#pragma once

#include "fray/host/cluster/cluster.hpp"
#include "fray/host/cluster/owner_search.hpp"

namespace fray::host {
class Session;
}

namespace fray::host::cluster {

// Takes a session's requests to the nodes that own their matches, and keeps it attached to the one that it follows.
// Each request is first tried on this node, and only a detour sends it on. It lives in its session.
class RequestRelay final : public Channel::Listener {
 public:
  RequestRelay(Session& session, Cluster& cluster) : session_(session), cluster_(cluster) {}

  // Before each request of the client's.
  void begin(const std::string& id, std::string_view line);
  // Says that the request is for the followed match. Returns false if this node has that, and so should go on with it.
  bool carries();
  // Each answer that this node gives the session.
  void take(const Answer& answer) { take(answer, {}); }
  // The followed match has let go of the session.
  void match_moved();
  // The session follows nothing.
  void leave();

 private:
  void hear(const Frame& frame) override;
  void lose(std::int64_t channel, bool was_sent) override;

  void take(const Answer& answer, const Channel& from);
  // Returns false if there is nowhere left to try.
  bool follow(const Redirect& redirect);
  void settle(const Answer& answer, const Channel& from);
  void send(Channel channel);
  void attach();
  void attach_after(Duration pause);
  void close_if_unused(const Channel& channel) const;
  const PortableRequest& current() const { return attachment_ ? *attachment_ : request_; }

  Session& session_;
  Cluster& cluster_;
  // To the owner of the followed match, and to whoever has the open errand. They may be one.
  Channel home_;
  Channel away_;
  bool is_detached_ = false;
  int attach_timers_ = 0;

  PortableRequest request_;
  bool is_for_followed_ = false;
  std::function<bool(const Answer&)> intercept_;
  OwnerSearch search_;
  // While this is under way, the session is busy.
  std::optional<PortableRequest> attachment_;
  bool request_waits_ = false;
};

}  // namespace fray::host::cluster
