#pragma once

#include <string>
#include <vector>

#include "exit_status.hpp"
#include "fray/host/cluster/limits.hpp"
#include "fray/protocol/address.hpp"
#include "serve_limits.hpp"

namespace fray::cli {

inline constexpr const char* default_store = "fray.db";

struct Serve {
  std::string listen{protocol::default_address};
  std::vector<std::string> packs;
  std::string store = default_store;
  std::vector<std::string> recordings;
  int retention_days = 0;
  int threads = 1;
  std::string bot_kind;
  std::string log_level = "info";
  std::string log_format = "text";
  std::string config;

  std::string public_url;
  std::string page;
  std::string http;
  std::vector<std::string> origins;
  std::string tls_cert;
  std::string tls_key;
  std::string password;
  std::vector<std::string> jwt_keys;
  std::string jwt_algorithm;
  std::string jwt_issuer;
  std::string jwt_audience;
  bool allow_guests = false;
  std::string admin_token;

  std::string advertise;
  double lease = host::cluster::limits::lease.count();

  std::string service_token;
  bool no_create = false;
  bool no_seeds = false;
  bool no_rematch = false;
  bool no_recordings = false;

  ServeLimits limits;
};

int run_server(const Serve& serve);

}  // namespace fray::cli
