#include "fray/net/site.hpp"

#include "fray/net/cluster/forwarding.hpp"
#include "fray/net/crowd.hpp"
#include "fray/protocol/link.hpp"
#include "fray/support/text.hpp"

namespace fray::net {

Site::Site(const http::Router& router, Crowd& crowd)
    : router_(router),
      crowd_(crowd),
      origins_(crowd.settings().origins),
      connections_(limits::http_connections, crowd.settings().connections_per_address) {}

void Site::serve(Arrival arrival) {
  Permit permit = connections_.enter(arrival.address);
  if (!permit) return crowd_.metrics().dismissed(protocol::bye::full);
  serve_http(*this, std::move(arrival), std::move(permit));
}

host::Duration Site::patience() const { return crowd_.settings().hello_time; }

void Site::answer(http::Request request, http::Reply reply) const {
  host::Loop& loop = *request.loop;
  if (auto* cluster = crowd_.host().cluster()) {
    return route_in_cluster(*cluster, router_, std::move(request), std::move(reply));
  }
  router_.route(std::move(request), [&loop, reply = std::move(reply)](http::Response response) {
    loop.post([reply, response = std::move(response)]() mutable { reply(std::move(response)); });
  });
}

std::optional<http::Response> Site::refuse_upgrade(const http::Request& request) const {
  const std::string origin = request.header("origin");
  if (origins_.allow(origin)) return {};
  return http::error_response(
      {protocol::code::unauthorized, quote(origin) + " is not an --allow-origin of this server"}, 403);
}

void Site::upgraded(Arrival arrival) const { crowd_.serve(std::move(arrival)); }
void Site::responded(int status) const { crowd_.metrics().responded(status); }

}  // namespace fray::net
