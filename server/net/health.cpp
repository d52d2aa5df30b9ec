#include "fray/net/health.hpp"

#include "fray/host/cluster/cluster.hpp"

namespace fray::net {
namespace {

using http::Reply;
using http::Request;

constexpr const char* plain_text = "text/plain; charset=utf-8";

// Empty if it is ready.
std::string why_not_ready(const Connections& connections, const WatchedJournal& journal, const Request& request) {
  if (connections.is_draining()) return "stopping\n";
  // A lease needs a working store, and returns with it. A commit may fail merely because of its fence.
  if (const auto* cluster = connections.host().cluster()) {
    return cluster->membership().node(request.loop->now()) != 0 ? "" : "this node cannot renew its lease\n";
  }
  return journal.is_healthy(request.loop->now()) ? "" : "the store is failing or stalled\n";
}

}  // namespace

void add_health_routes(http::Router& router, Connections& connections, const WatchedJournal& journal) {
  router.add("GET", "/healthz",
             [](const Request& /*request*/, const Reply& reply) { reply({200, "ok\n", plain_text}); });
  router.add("GET", "/readyz", [&](const Request& request, const Reply& reply) {
    const std::string trouble = why_not_ready(connections, journal, request);
    reply(trouble.empty() ? http::Response{200, "ok\n", plain_text} : http::Response{503, trouble, plain_text});
  });
  router.add("GET", "/metrics", [&](const Request& request, const Reply& reply) {
    Metrics::Levels levels{connections.size(), connections.host().matches_in_memory(),
                           why_not_ready(connections, journal, request).empty()};
    const host::Totals& totals = connections.host().accounts().totals();
    levels.counted_memory_bytes = totals.memory();
    levels.memory_budget_bytes = connections.host().settings().quotas.memory_bytes;
    levels.store_bytes = totals.stored();
    levels.busy_part = totals.busy_part(request.loop->now());
    if (const auto* cluster = connections.host().cluster()) {
      levels.other_nodes = cluster->membership().others().size();
      levels.relayed = cluster->relayed();
    }
    reply({200, connections.metrics().report(levels), "text/plain; version=0.0.4; charset=utf-8"});
  });
}

}  // namespace fray::net
