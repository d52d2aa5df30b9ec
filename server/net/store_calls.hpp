#pragma once

#include "fray/host/host.hpp"
#include "fray/net/http.hpp"

namespace fray::net {

// Runs `work` on one of the store's threads. What it throws becomes the reply.
void ask_store(host::Host& host, const http::Reply& reply, std::function<void(store::Store&)> work,
               store::Access access = store::Access::read);

}  // namespace fray::net
