#include <algorithm>
#include <csignal>
#include <cstdio>

#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include "commands.hpp"
#include "fray/net/server.hpp"
#include "fray/support/text.hpp"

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

}  // namespace

int run(const Serve& serve) {
  // A closed log pipe must not end the server.
  std::signal(SIGPIPE, SIG_IGN);
  spdlog::set_default_logger(spdlog::stderr_color_mt("fray"));
  spdlog::set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %^%l%$ %v", spdlog::pattern_time_type::utc);
  spdlog::set_level(spdlog::level::from_str(serve.log_level));

  net::Options options{
      .listen = protocol::parse_address(serve.listen), .threads = serve.threads, .settings = {serve.rate_limit}};
  for (const std::string& folder : serve.packs.empty() ? shipped_packs() : serve.packs) {
    options.packs.push_back(content::load_pack(folder));
  }
  net::serve(options, open_store(serve.store, store::Access::serve), [](const protocol::Address& address) {
    fmt::print("listening on {}\n", address.text());
    std::fflush(stdout);
  });
  return exit_status::success;
}

}  // namespace fray::cli
