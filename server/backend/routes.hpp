#pragma once

#include "fray/host/host.hpp"
#include "fray/net/http.hpp"

// What a game's own backend may ask. docs/backend.md walks through it, and protocol/openapi.json describes it.
namespace fray::backend {

// For whoever has the token.
void add_routes(net::http::Router& router, const std::string& token, host::Host& host);

}  // namespace fray::backend
