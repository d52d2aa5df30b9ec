#include "serve.hpp"

#include <algorithm>
#include <csignal>
#include <cstdio>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "allocator.hpp"
#include "descriptors.hpp"
#include "fray/backend/routes.hpp"
#include "fray/net/logging.hpp"
#include "fray/net/origins.hpp"
#include "fray/net/server.hpp"
#include "fray/support/text.hpp"
#include "page_files.hpp"
#include "timelines.hpp"

namespace fray::cli {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> shipped_packs() {
  const fs::path folder = fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "share/fray/packs";
  if (!is_directory(folder)) {
    throw std::runtime_error(
        fmt::format("the shipped packs are not in {}; name a pack with --pack", printable(folder.string())));
  }
  std::vector<std::string> packs;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.is_directory()) packs.push_back(entry.path());
  }
  std::ranges::sort(packs);
  return packs;
}

std::vector<host::PackPointer> load_packs(const std::vector<std::string>& folders) {
  std::vector<host::PackPointer> packs;
  for (const std::string& folder : folders.empty() ? shipped_packs() : folders)
    packs.push_back(content::load_pack(folder));
  return packs;
}

host::AdmissionRules admission_of(const Serve& serve) {
  host::AdmissionRules admission{.guests = serve.jwt_keys.empty() || serve.allow_guests, .password = serve.password};
  if (!serve.jwt_keys.empty()) {
    admission.jwt = std::make_shared<host::JwtVerifier>(
        host::JwtRules{serve.jwt_keys, serve.jwt_algorithm, serve.jwt_issuer, serve.jwt_audience});
  }
  return admission;
}

// A setting that would silently do nothing could leave a server open.
void check_together(const Serve& serve) {
  const auto require = [](bool holds, const std::string& rule) {
    if (!holds) throw std::invalid_argument(rule);
  };
  require(serve.tls_cert.empty() == serve.tls_key.empty(), "--tls-cert and --tls-key go together");
  require(!serve.tls_cert.empty() || !(serve.listen.starts_with("tls:") || serve.http.starts_with("tls:")),
          "TLS needs --tls-cert and --tls-key");
  require(!serve.jwt_keys.empty() || (serve.jwt_issuer.empty() && serve.jwt_audience.empty()),
          "--jwt-issuer and --jwt-audience need --jwt-key");
  require(serve.jwt_keys.empty() || serve.password.empty() || serve.allow_guests,
          "--password is for guests, whom --jwt-key keeps out unless there is --allow-guests");
  require(!serve.http.empty() || serve.admin_token.empty(), "--admin-token needs --http");
  require(serve.admin_token.empty() || (serve.admin_token.size() >= net::limits::shortest_token_bytes &&
                                        serve.admin_token.find_first_of(" \t\r\n") == std::string::npos),
          fmt::format("--admin-token needs at least {} characters, and no spaces or line ends",
                      net::limits::shortest_token_bytes));
  require(serve.advertise.empty() || store::is_shared(serve.store), "--advertise needs a postgres:// --store");
  require(!serve.advertise.ends_with(":0"), "--advertise needs the port that other nodes call, not 0");
  require(!serve.http.empty() || serve.service_token.empty(), "--service-token needs --http");
  require(serve.service_token.find_first_of(" \t\r\n") == std::string::npos,
          "--service-token may hold no spaces or line ends");
}

net::Options options_of(const Serve& serve) {
  net::Options options{.listen = protocol::parse_address(serve.listen),
                       .fill_page = page_files(serve.page),
                       .certificate_file = serve.tls_cert,
                       .key_file = serve.tls_key,
                       .admin_token = serve.admin_token,
                       .threads = serve.threads,
                       .packs = load_packs(serve.packs),
                       .load_packs = [&serve] { return load_packs(serve.packs); },
                       .lease = from_seconds(serve.lease)};
  if (!serve.advertise.empty()) options.advertise = protocol::parse_address(serve.advertise);
  if (!serve.http.empty()) options.http = protocol::parse_address(serve.http);
  options.settings.retention = std::chrono::days(serve.retention_days);
  options.settings.locks = {serve.no_create, serve.no_seeds, serve.no_rematch, serve.no_recordings};
  if (!serve.service_token.empty()) {
    options.settings.has_backend = true;
    options.add_routes = [&serve](auto& router, auto& host) { backend::add_routes(router, serve.service_token, host); };
  }
  for (const std::string& file : serve.recordings) {
    const auto offered = options.settings.served_recordings.by_code.insert(load_served_recording(file, "")).first;
    spdlog::info("recording {} is {}", offered->first, printable(file));
  }
  options.settings.bot_kind = bots::kind_named(serve.bot_kind);
  options.settings.admission = admission_of(serve);
  options.clients.origins = serve.origins;
  if (!serve.public_url.empty()) options.clients.public_url = net::tidy_public_url(serve.public_url);
  apply_limits(serve.limits, options);
  return options;
}

void announce(const protocol::Address& game, const std::optional<protocol::Address>& http) {
  fmt::print("listening on {}\n", game.text());
  if (http) fmt::print("http on {}\n", http->text());
  std::fflush(stdout);
}

}  // namespace

int run_server(const Serve& serve) {
  check_together(serve);
  // A closed log pipe must not end the server.
  std::signal(SIGPIPE, SIG_IGN);
  raise_descriptor_limit();
  give_large_blocks_back();
  net::start_logging(serve.log_level, serve.log_format == "json" ? net::LogFormat::json : net::LogFormat::text);
  if (!serve.service_token.empty() && serve.service_token.size() < net::limits::shortest_token_bytes) {
    spdlog::warn("a --service-token of fewer than {} characters can be guessed", net::limits::shortest_token_bytes);
  }
  const net::Options options = options_of(serve);
  const std::jthread trimmer = give_free_pages_back();
  net::serve(options, serve.store, announce);
  return exit_status::success;
}

}  // namespace fray::cli
