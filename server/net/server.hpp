#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "fray/host/host.hpp"
#include "fray/protocol/address.hpp"

namespace fray::net {

struct Options {
  protocol::Address listen;
  int threads = 1;
  std::vector<host::PackPointer> packs;
  host::Settings settings;
};

// Serves until SIGINT or SIGTERM. `ready` gets the address that was bound. Throws if it cannot start.
void serve(const Options& options, std::unique_ptr<store::Store> store,
           const std::function<void(const protocol::Address&)>& ready);

}  // namespace fray::net
