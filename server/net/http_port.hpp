#pragma once

#include <optional>

#include "fray/host/budget/share.hpp"
#include "fray/net/connection_quota.hpp"
#include "fray/net/http.hpp"
#include "fray/net/listener.hpp"
#include "fray/net/origins.hpp"

namespace fray::net {

class Connections;

// A connection that speaks HTTP, and the limits that it is held to.
struct HttpCaller {
  AcceptedStream accepted;
  // On the game port, its place among the game's connections, which a WebSocket keeps.
  Permit game_place;
  // Held for as long as it speaks HTTP.
  Permit permit;
  // For a request to arrive, and for its response to be read.
  host::Duration timeout{};

  // The rest is for the game port, where the stream is open already.

  // What has been read from it, and how long that took.
  std::string first_bytes;
  host::Duration waited{};
  bool is_over_quota = false;
  // 0 for no limit.
  int requests_per_second = 0;
  // What its time and memory are counted against, and that share's part of its loop.
  host::SharePointer share;
  std::shared_ptr<host::Loop> fair_loop;
};

// What a port serves in HTTP: responses, and the game over WebSocket. Safe on any thread.
class HttpPort {
 public:
  // It may reply from any thread.
  using Responder = std::function<void(http::Request request, const http::Reply& reply)>;

  HttpPort(Responder responder, Connections& connections);

  // For the --http port. On the stream's loop.
  void serve(AcceptedStream accepted);
  // Requests whose responses are yet to be written.
  int open_requests() const { return requests_.count(); }

  // For its connections.
  Permit open_request() { return requests_.enter({}); }
  // Replies on the request's loop, and never inside this call.
  void answer(http::Request request, http::Reply reply) const;
  // Empty if the WebSocket may open.
  std::optional<http::Response> refuse_upgrade(const http::Request& request) const;
  void upgraded(AcceptedStream accepted, Permit game_place) const;
  void responded(int status) const;

 private:
  Responder responder_;
  Connections& connections_;
  Origins origins_;
  ConnectionQuota connection_quota_;
  ConnectionQuota requests_{0, 0};
};

// Speaks HTTP/1.1 until the stream closes or becomes a WebSocket. On the stream's loop.
void serve_http(HttpPort& port, HttpCaller caller);

}  // namespace fray::net
