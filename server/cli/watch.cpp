#include <array>
#include <csignal>
#include <thread>

#include <fmt/core.h>
#include <unistd.h>

#include "commands.hpp"
#include "fray/net/logging.hpp"
#include "fray/net/server.hpp"
#include "page_files.hpp"
#include "timelines.hpp"

namespace fray::cli {
namespace {

struct Watch {
  std::string file;
  std::string pack;
  std::string store = "memory";
  std::string page;
};

// However the parent ends, its pipe closes, so a client that crashes leaves no server behind.
void stop_when_stdin_closes() {
  std::array<char, 256> ignored{};
  for (ssize_t got = 1; got > 0 || (got < 0 && errno == EINTR);)
    got = read(STDIN_FILENO, ignored.data(), ignored.size());
  kill(getpid(), SIGTERM);
}

int run(const Watch& watch) {
  // It would become a node, and take over other people's matches.
  if (store::is_shared(watch.store)) throw std::invalid_argument("forks are kept in an SQLite file, not in a cluster");
  std::signal(SIGPIPE, SIG_IGN);
  net::start_logging("warn", net::LogFormat::text);
  net::Options options{.listen = protocol::parse_address("127.0.0.1:0"), .fill_page = page_files(watch.page)};
  options.settings.requests_per_second = 0;
  options.settings.quotas.per_address = host::AddressQuotas::none();
  options.settings.served_recordings = {{load_served_recording(watch.file, watch.pack)}, /*is_private=*/true};
  const std::string& code = options.settings.served_recordings.by_code.begin()->first;
  const bool has_page = !watch.page.empty() || !page::built_in_files().empty();
  net::serve(options, watch.store, [&](const protocol::Address& game, const auto& /*http*/) {
    fmt::print("listening on {}\n", game.text());
    if (has_page) fmt::print("open http://{}/m/{}#watch\n", game.text(), code);
    std::fflush(stdout);
    std::thread(stop_when_stdin_closes).detach();
  });
  return exit_status::success;
}

}  // namespace

void add_watch(const Commands& commands) {
  auto [command, flags] = commands.add<Watch>("watch", "Serve one recording and print a link to it, until stdin closes",
                                              {"fray replay watch boss.fray"}, run);
  command.add_option("FILE", flags.file, "A recording")->required();
  command.add_option("--pack", flags.pack, "Play its inputs under this pack")->type_name("DIR");
  command.add_option("--store", flags.store, "An SQLite file that keeps its forks")->type_name("STORE");
  command.add_option("--page", flags.page, "A web page to serve in place of the built-in one")->type_name("DIR");
}

}  // namespace fray::cli
