#include <array>
#include <csignal>
#include <thread>

#include <fmt/core.h>
#include <unistd.h>

#include "exhibits.hpp"
#include "fray/net/logging.hpp"
#include "fray/net/server.hpp"
#include "replay_commands.hpp"

namespace fray::cli {
namespace {

// However the parent ends, its pipe closes, so a client that crashes leaves no server behind.
void stop_when_stdin_closes() {
  std::array<char, 256> ignored{};
  for (ssize_t got = 1; got > 0 || (got < 0 && errno == EINTR);)
    got = read(STDIN_FILENO, ignored.data(), ignored.size());
  kill(getpid(), SIGTERM);
}

}  // namespace

int run(const Watch& watch) {
  std::signal(SIGPIPE, SIG_IGN);
  net::start_logging("warn", net::LogFormat::text);
  net::Options options{.listen = protocol::parse_address("127.0.0.1:0")};
  options.settings.requests_per_second = 0;
  options.settings.admission.matches_per_address = 0;
  options.settings.exhibits = {{load_exhibit(watch.file, watch.pack)}, /*is_private=*/true};
  net::serve(options, open_store(watch.store, store::Access::serve),
             [](const protocol::Address& game, const auto& /*http*/) {
               fmt::print("listening on {}\n", game.text());
               std::fflush(stdout);
               std::thread(stop_when_stdin_closes).detach();
             });
  return exit_status::success;
}

}  // namespace fray::cli
