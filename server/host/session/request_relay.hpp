#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "fray/host/cluster/cluster.hpp"
#include "fray/host/cluster/owner_search.hpp"

namespace fray::host {

class Session;

// In a cluster, sends a session's requests to the nodes that own their matches. A request is first tried on this node,
// and sent on only if its answer is a redirect. When the followed match moves to another node, this attaches the
// session to it there, and the client notices nothing.
//
// Its session owns it, and it lives on that session's loop.
class RequestRelay final : public cluster::Channel::Listener {
 public:
  RequestRelay(Session& session, cluster::Cluster& cluster) : session_(session), cluster_(cluster) {}

  // Before each request of the client's.
  void begin(const std::string& id, std::string_view line);
  // Says that the request is for the followed match. Returns false if this node has that, and so should go on with it.
  bool relay_to_owner();
  // Each answer that this node gives the session.
  void take(const Answer& answer) { take(answer, {}); }

  // The followed match has left the node where the session was attached.
  void match_moved();
  // The session follows nothing.
  void leave();

 private:
  // An attempt to attach to the followed match at its new owner. The session is busy meanwhile.
  struct Attachment {
    PortableRequest request;
    // The client's open request goes on afterwards.
    bool is_awaited = false;
  };

  void hear(const cluster::Frame& frame) override;
  void lose(std::int64_t channel, bool was_sent) override;

  void take(const Answer& answer, const cluster::Channel& from);
  // Returns false if there is nowhere left to try.
  bool follow(const Redirect& redirect);
  void settle(const Answer& answer, const cluster::Channel& from);
  void finish_attaching(const Answer& answer);
  void send(cluster::Channel channel);
  void attach(bool is_awaited);
  void attach_after(Duration pause);
  void close_if_unused(const cluster::Channel& channel) const;
  const PortableRequest& current() const { return attachment_ ? attachment_->request : request_; }

  Session& session_;
  cluster::Cluster& cluster_;
  // To the owner of the followed match, if that is another node.
  cluster::Channel followed_channel_;
  // To the node that has the open request, if that is another. The two may be one channel.
  cluster::Channel request_channel_;
  // The session follows a match, but is in no node's audience of it.
  bool is_detached_ = false;
  // Only the latest timer counts.
  int attach_timers_ = 0;

  PortableRequest request_;
  bool is_for_followed_ = false;
  std::function<bool(const Answer&)> intercept_;
  cluster::OwnerSearch search_;
  std::optional<Attachment> attachment_;
};

}  // namespace fray::host
