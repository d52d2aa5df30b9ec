#pragma once

#include "fray/net/connections.hpp"
#include "fray/net/http.hpp"

namespace fray::net {

// Reads the packs again, off the network threads. `done` gets the reason if the old ones were kept.
using ReloadPacks = std::function<void(std::function<void(const std::optional<std::string>& failure)> done)>;

// Under /v1/admin, for whoever has the token.
void add_admin_routes(http::Router& router, const std::string& token, Connections& connections,
                      ReloadPacks reload_packs);

}  // namespace fray::net
