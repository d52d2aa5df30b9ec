#pragma once

#include <optional>

#include "fray/net/connection_quota.hpp"
#include "fray/net/http.hpp"
#include "fray/net/listener.hpp"
#include "fray/net/origins.hpp"

namespace fray::net {

class Connections;

// What is served on the --http port: routes, and the game over WebSocket. Safe on any thread.
class HttpPort {
 public:
  HttpPort(const http::Router& router, Connections& connections);

  // On the stream's loop.
  void serve(AcceptedStream accepted);
  // Requests whose responses are yet to be written.
  int open_requests() const { return requests_.count(); }

  // For its connections.
  host::Duration timeout() const;
  Permit open_request() { return requests_.enter({}); }
  // Replies on the request's loop, and never inside this call.
  void answer(http::Request request, http::Reply reply) const;
  // Empty if the WebSocket may open.
  std::optional<http::Response> refuse_upgrade(const http::Request& request) const;
  void upgraded(AcceptedStream accepted) const;
  void responded(int status) const;

 private:
  const http::Router& router_;
  Connections& connections_;
  Origins origins_;
  ConnectionQuota connection_quota_;
  ConnectionQuota requests_{0, 0};
};

// Speaks HTTP/1.1 until the stream closes or becomes a WebSocket.
void serve_http(HttpPort& port, AcceptedStream accepted, Permit permit);

}  // namespace fray::net
