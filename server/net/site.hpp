#pragma once

#include <optional>

#include "fray/net/gate.hpp"
#include "fray/net/http.hpp"
#include "fray/net/listener.hpp"
#include "fray/net/origins.hpp"

namespace fray::net {

class Crowd;

// What is served on the --http port: routes, and the game over WebSocket. Safe on any thread.
class Site {
 public:
  Site(const http::Router& router, Crowd& crowd);

  // On the arrival's loop.
  void serve(Arrival arrival);
  // Requests whose responses are yet to be written.
  int open_requests() const { return requests_.count(); }

  // For its connections.
  host::Duration patience() const;
  Permit open_request() { return requests_.enter({}); }
  // Replies on the request's loop, and never inside this call.
  void answer(http::Request request, http::Reply reply) const;
  // Empty if the WebSocket may open.
  std::optional<http::Response> refuse_upgrade(const http::Request& request) const;
  void upgraded(Arrival arrival) const;
  void responded(int status) const;

 private:
  const http::Router& router_;
  Crowd& crowd_;
  Origins origins_;
  Gate connections_;
  Gate requests_{0, 0};
};

// Speaks HTTP/1.1 until the stream closes or becomes a WebSocket.
void serve_http(Site& site, Arrival arrival, Permit permit);

}  // namespace fray::net
