#include "fray/load/load.hpp"

#include <fmt/core.h>

#include "commands.hpp"
#include "descriptors.hpp"
#include "fray/support/files.hpp"
#include "numbers.hpp"

namespace fray::cli {
namespace {

struct Load {
  std::string connect{protocol::default_address};
  std::string scenario;
  std::optional<std::string> password;
  std::optional<std::string> seed;
  int matches = 10;
  int spectators = 0;
  double rate = 0;
  double warm_up = 0;
  double seconds = 10;
  int commands = 0;
  double timeout = 5;
  bool json = false;
  std::string acks;
};

int run(const Load& flags) {
  const load::Plan plan{.server = protocol::parse_address(flags.connect),
                        .scenario = flags.scenario,
                        .password = flags.password,
                        .seed = flags.seed,
                        .matches = flags.matches,
                        .spectators = flags.spectators,
                        .rate = flags.rate,
                        .warm_up = load::Seconds(flags.warm_up),
                        .length = load::Seconds(flags.seconds),
                        .commands = flags.commands,
                        .patience = load::Seconds(flags.timeout),
                        .keeps_actions = !flags.acks.empty()};
  raise_descriptor_limit();
  const load::Tally tally = load::run(plan, [&] { fmt::print(stderr, "measuring for {} s\n", flags.seconds); });
  fmt::print("{}", flags.json ? as_json(plan, tally) : as_table(plan, tally));
  if (!flags.acks.empty()) replace_file(flags.acks, as_json(tally.receipts));
  return tally.errors.empty() ? exit_status::success : exit_status::check_failed;
}

}  // namespace

void add_load(const Commands& commands) {
  auto [command, flags] = commands.add<Load>(
      "load", "Let many bots play on a server, and report its throughput and latency",
      {"fray load --scenario primer/duel --matches 200 --seconds 10",
       "fray load --connect 127.0.0.1:7777 --scenario primer/duel --matches 5000 --rate 5000 --json"},
      run);
  command.add_option("--connect", flags.connect, "The server, best started with --rate-limit 0")
      ->type_name("HOST:PORT");
  command.add_option("--scenario", flags.scenario, "What they play; a bot takes each seat")->required();
  command.add_option("--matches", flags.matches, "How many at once; one that ends is replaced")
      ->check(CLI::Range(1, 100'000).description(""));
  command.add_option("--spectators", flags.spectators, "For each match")->check(CLI::Range(0, 10'000).description(""));
  add_number(command, "--rate", flags.rate, 0.01, 1e7,
             "Commands a second in all; without it, each match plays as fast as it can")
      ->default_str("");
  add_number(command, "--warm-up", flags.warm_up, 0, 3600, "Seconds to play before measuring");
  add_number(command, "--seconds", flags.seconds, 0.01, 86'400, "How long to measure");
  command.add_option("--commands", flags.commands, "End sooner, once each of the matches has played this many")
      ->check(CLI::Range(1, 1'000'000'000).description(""))
      ->default_str("");
  add_number(command, "--timeout", flags.timeout, 0.1, 600,
             "Seconds without an answer, after which a match's bots reconnect");
  command.add_option("--seed", flags.seed, "Any text; the same seed plays the same matches");
  command.add_option("--password", flags.password, "The server's, if it has one");
  command.add_flag("--json", flags.json, "Print JSON");
  command.add_option("--acks", flags.acks, "Write each seat's acknowledged actions here, as JSON Lines")
      ->type_name("FILE");
}

}  // namespace fray::cli
