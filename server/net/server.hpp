#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "fray/host/cluster/limits.hpp"
#include "fray/host/host.hpp"
#include "fray/net/http.hpp"
#include "fray/net/page.hpp"
#include "fray/net/settings.hpp"
#include "fray/protocol/address.hpp"

namespace fray::net {

struct Options {
  protocol::Address listen;
  std::optional<protocol::Address> http;
  // Adds the files that the game port serves.
  std::function<void(Page& page)> fill_page;
  // With these, both ports speak only TLS.
  std::string certificate_file;
  std::string key_file;
  // Without one, there are no admin routes.
  std::string admin_token;
  int threads = 1;
  std::vector<host::PackPointer> packs;
  // For a reload.
  std::function<std::vector<host::PackPointer>()> load_packs;
  // Optional: routes of the layers above.
  std::function<void(http::Router& router, host::Host& host)> add_routes;
  host::Settings settings;
  ClientSettings clients;
  std::chrono::milliseconds drain_time = limits::drain_time;
  // These two for a node of a cluster. By default, the others call it at the address that it has bound.
  std::optional<protocol::Address> advertise;
  std::chrono::milliseconds lease = host::cluster::limits::lease;
};

// The addresses that were bound.
using Ready = std::function<void(const protocol::Address& game, const std::optional<protocol::Address>& http)>;

// Serves until SIGINT or SIGTERM, and then drains. SIGHUP reloads the packs, the certificate and the JWT keys.
// Throws if it cannot start. With a store that can be shared, it is a node of a cluster.
void serve(const Options& options, const std::string& store_location, const Ready& ready);

}  // namespace fray::net
