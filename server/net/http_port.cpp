#include "fray/net/http_port.hpp"

#include "fray/net/cluster/forwarding.hpp"
#include "fray/net/connections.hpp"
#include "fray/protocol/link.hpp"
#include "fray/support/text.hpp"

namespace fray::net {

HttpPort::HttpPort(const http::Router& router, Connections& connections)
    : router_(router),
      connections_(connections),
      origins_(connections.settings().origins),
      connection_quota_(limits::http_connections, connections.settings().connections_per_address) {}

void HttpPort::serve(AcceptedStream accepted) {
  Permit permit = connection_quota_.enter(accepted.address);
  if (!permit) return connections_.metrics().dismissed(protocol::bye::full);
  serve_http(*this, std::move(accepted), std::move(permit));
}

host::Duration HttpPort::timeout() const { return connections_.settings().hello_time; }

void HttpPort::answer(http::Request request, http::Reply reply) const {
  host::Loop& loop = *request.loop;
  if (auto* cluster = connections_.host().cluster()) {
    return route_in_cluster(*cluster, router_, std::move(request), std::move(reply));
  }
  router_.route(std::move(request), [&loop, reply = std::move(reply)](http::Response response) {
    loop.post([reply, response = std::move(response)]() mutable { reply(std::move(response)); });
  });
}

std::optional<http::Response> HttpPort::refuse_upgrade(const http::Request& request) const {
  const std::string origin = request.header("origin");
  if (origins_.allow(origin)) return {};
  return http::error_response(
      {protocol::code::unauthorized, quote(origin) + " is not an --allow-origin of this server"}, 403);
}

void HttpPort::upgraded(AcceptedStream accepted) const { connections_.serve(std::move(accepted)); }
void HttpPort::responded(int status) const { connections_.metrics().responded(status); }

}  // namespace fray::net
