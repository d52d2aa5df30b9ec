#pragma once

#include "fray/net/connections.hpp"
#include "fray/net/http.hpp"
#include "fray/net/watched_journal.hpp"

namespace fray::net {

// /healthz, /readyz and /metrics.
void add_health_routes(http::Router& router, Connections& connections, const WatchedJournal& journal);

}  // namespace fray::net
