#pragma once

#include "fray/host/host.hpp"
#include "fray/net/http.hpp"

// The operator's routes that read the store, and load no match.
namespace fray::net {

void search_matches(host::Host& host, const http::Request& request, const http::Reply& reply);
void list_marks(host::Host& host, const http::Request& request, const http::Reply& reply);
void list_steps(host::Host& host, const http::Request& request, const http::Reply& reply);
void export_match(host::Host& host, const http::Request& request, const http::Reply& reply);

}  // namespace fray::net
