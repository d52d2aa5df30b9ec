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

void add_admin_health_route(http::Router& router, const std::string& token, Connections& connections,
                            const WatchedJournal& journal) {
  const auto started = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  const auto report = [&connections, &journal, started](const Request& request, const Reply& reply) {
    host::Host& host = connections.host();
    const host::Totals& totals = host.accounts().totals();
    const std::string trouble = why_not_ready(connections, journal, request);
    reply(http::json_response([&](JsonWriter& out) {
      out.field("ready", trouble.empty());
      if (!trouble.empty()) out.field("trouble", trouble.substr(0, trouble.size() - 1));
      out.field("time", format_date(request.loop->date()));
      out.field("started", format_date(started));
      out.field("connections", connections.size());
      out.field("matches_in_memory", host.matches_in_memory());
      out.field("memory_bytes", totals.memory());
      out.field("memory_budget_bytes", host.settings().quotas.memory_bytes);
      out.field("store_bytes", totals.stored());
      out.field("busy_percent", static_cast<int>(100 * totals.busy_part(request.loop->now())));
      out.field("other_nodes", host.cluster() != nullptr ? host.cluster()->membership().others().size() : 0);
    }));
  };
  router.add("GET", "/v1/admin/health", http::with_bearer(token, report));
}

}  // namespace fray::net
