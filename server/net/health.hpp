#pragma once

#include "fray/net/connections.hpp"
#include "fray/net/http.hpp"
#include "fray/net/watched_journal.hpp"

namespace fray::net {

// /healthz, /readyz and /metrics.
void add_health_routes(http::Router& router, Connections& connections, const WatchedJournal& journal);
// The same in one JSON object, for the operator's page.
void add_admin_health_route(http::Router& router, const std::string& token, Connections& connections,
                            const WatchedJournal& journal);

}  // namespace fray::net
