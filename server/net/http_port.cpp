#include "fray/net/http_port.hpp"

#include "fray/net/connections.hpp"
#include "fray/protocol/link.hpp"
#include "fray/support/text.hpp"

namespace fray::net {

HttpPort::HttpPort(Responder responder, Connections& connections)
    : responder_(std::move(responder)),
      connections_(connections),
      origins_(connections.settings().origins, connections.settings().public_url),
      connection_quota_(limits::http_connections, connections.settings().connections_per_address) {}

void HttpPort::serve(AcceptedStream accepted) {
  Permit permit = connection_quota_.enter(accepted.address);
  if (!permit) return connections_.metrics().dismissed(protocol::bye::full);
  serve_http(
      *this,
      {.accepted = std::move(accepted), .permit = std::move(permit), .timeout = connections_.settings().hello_time});
}

void HttpPort::answer(http::Request request, http::Reply reply) const {
  host::Loop& loop = *request.loop;
  responder_(std::move(request), [&loop, reply = std::move(reply)](http::Response response) {
    loop.post([reply, response = std::move(response)]() mutable { reply(std::move(response)); });
  });
}

std::optional<http::Response> HttpPort::refuse_upgrade(const http::Request& request) const {
  const std::string origin = request.header("origin");
  if (origins_.allow(origin, request.header("host"))) return {};
  return http::error_response(
      {protocol::code::unauthorized, quote(origin) + " is not an --allow-origin of this server"}, 403);
}

void HttpPort::upgraded(AcceptedStream accepted, Permit game_place) const {
  connections_.serve_websocket(std::move(accepted), std::move(game_place));
}

void HttpPort::responded(int status) const { connections_.metrics().responded(status); }

}  // namespace fray::net
