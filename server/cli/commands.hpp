#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "fray/host/limits.hpp"
#include "fray/net/limits.hpp"
#include "fray/protocol/address.hpp"
#include "fray/simulate/plan.hpp"

// Each subcommand's flags and its function, which returns the exit status. One that throws has failed at its job.
namespace fray::cli {

namespace exit_status {
inline constexpr int success = 0;
inline constexpr int check_failed = 1;
inline constexpr int job_failed = 2;
}  // namespace exit_status

inline constexpr const char* default_store = "fray.db";

struct Serve {
  std::string listen{protocol::default_address};
  std::vector<std::string> packs;
  std::string store = default_store;
  std::vector<std::string> recordings;
  int retention_days = 0;
  int threads = 1;
  int rate_limit = host::limits::requests_per_second;
  std::string log_level = "info";
  std::string log_format = "text";
  std::string config;

  std::string http;
  std::vector<std::string> origins;
  std::string tls_cert;
  std::string tls_key;
  std::string password;
  std::string jwt_key;
  std::string jwt_algorithm = "HS256";
  std::string jwt_issuer;
  std::string jwt_audience;
  bool allow_guests = false;
  std::string admin_token;

  std::string service_token;
  bool no_create = false;
  bool no_seeds = false;
  bool no_rematch = false;
  bool no_recordings = false;

  int max_connections = net::limits::connections;
  int max_connections_per_address = net::limits::connections_per_address;
  int max_matches = host::limits::matches_in_memory;
  int max_matches_per_address = host::limits::matches_per_address_per_minute;
  int max_loaded_per_address = host::limits::matches_in_memory_per_address;
  int outbox_kib = net::limits::outbox_kib;
  // In seconds.
  double hello_timeout = net::limits::hello_time.count();
  double heartbeat = host::limits::heartbeat.count();
  double drain_timeout = net::limits::drain_time.count();
};
int run(const Serve& serve);

// One call of a route under /v1/admin.
struct Admin {
  std::string http;
  std::string token;
  std::string ca_file;
  std::string method;
  // `subject` stands for its `*`.
  std::string path;
  std::string subject;
  std::map<std::string, std::string> parameters;
  bool json = false;
};
int run(const Admin& admin);

struct Check {
  std::string pack;
  bool json = false;
};
int run(const Check& check);

struct Simulate {
  std::string scenario;
  std::string pack;
  int matches = 1000;
  std::string seed = "1";
  int max_turns = simulate::limits::default_steps;
  // 0 for all, in both.
  int seats = 0;
  int threads = 0;
  std::vector<std::string> classes;
  bool json = false;
  bool csv = false;
  std::string record;
};
int run(const Simulate& flags);

struct Export {
  std::string match;
  std::string store = default_store;
  std::string output;
};
int run(const Export& request);

struct Backup {
  std::string store = default_store;
  std::string output;
};
int run(const Backup& backup);

}  // namespace fray::cli
