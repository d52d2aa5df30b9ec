#include "fray/simulate/simulate.hpp"

#include <thread>

#include <fmt/core.h>
#include <unistd.h>

#include "commands.hpp"
#include "fray/simulate/reports.hpp"
#include "fray/support/text.hpp"

namespace fray::cli {
namespace {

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

// One line on a terminal's stderr, which is wiped when the run ends either way.
class ProgressLine {
 public:
  explicit ProgressLine(int total) : total_(total) { show(0); }
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() {
    if (is_terminal_) std::fputs("\r\x1b[K", stderr);
  }

  void show(int done) {
    const int percent = static_cast<int>(std::int64_t{100} * done / total_);
    if (is_terminal_ && std::exchange(shown_, percent) != percent)
      fmt::print(stderr, "\r{} of {} matches, {}%", done, total_, percent);
  }

 private:
  bool is_terminal_ = isatty(STDERR_FILENO) != 0;
  int total_;
  int shown_ = -1;
};

simulate::Summary play(const simulate::Plan& plan, int threads) {
  if (threads == 0)
    threads = std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, simulate::limits::threads);
  ProgressLine progress(plan.matches);
  return simulate::play_all(plan, threads, [&](int done) { progress.show(done); });
}

int run(const Simulate& flags) {
  simulate::Plan plan{.pack = content::load_pack(flags.pack),
                      .scenario = flags.scenario,
                      .seed = flags.seed,
                      .matches = flags.matches,
                      .max_steps = flags.max_turns,
                      .classes = flags.classes};
  if (const std::string prefix = plan.pack->rules->name + "/"; plan.scenario.starts_with(prefix))
    plan.scenario.erase(0, prefix.size());
  if (flags.seats > 0) plan.seats = flags.seats;
  if (!flags.record.empty()) plan.record = flags.record;
  const simulate::Summary summary = play(plan, flags.threads);
  if (summary.with_script_errors > 0) {
    fmt::print(stderr, "fray: a script failed in {} of {} matches, as in {}\n", summary.with_script_errors,
               summary.matches, printable(summary.script_error));
  }
  if (flags.json) {
    fmt::print("{}", as_json(plan, summary));
  } else {
    fmt::print("{}", flags.csv ? as_csv(summary) : as_table(plan, summary));
  }
  return exit_status::success;
}

}  // namespace

void add_simulate(const Commands& commands) {
  auto [command, flags] =
      commands.add<Simulate>("simulate", "Let bots play a scenario many times, and report on its balance",
                             {"fray simulate duel --pack mygame --matches 1000",
                              "fray simulate duel --pack mygame --matches 3 --seed 7 --record recordings"},
                             run);
  const auto count = [](int most) { return CLI::Range(1, most).description(""); };
  command.add_option("SCENARIO", flags.scenario, "Its name")->required();
  command.add_option("--pack", flags.pack, "The folder that holds pack.json")->type_name("DIR")->required();
  command.add_option("--matches", flags.matches, "How many to play")->check(count(simulate::limits::matches));
  command.add_option("--seed", flags.seed, "Any text; the same seed gives the same bytes");
  command.add_option("--max-turns", flags.max_turns, "End a match with no winner after this many steps")
      ->check(count(engine::limits::endless));
  command.add_option("--seats", flags.seats, "How many seats are taken")
      ->check(count(engine::limits::seats))
      ->default_str("all");
  command.add_option("--classes", flags.classes, "The seats' classes in order; the rest are drawn")
      ->type_name("A,B")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->default_str("");
  command.add_option("--threads", flags.threads, "It does not change the result")
      ->check(CLI::Range(0, simulate::limits::threads).description(""))
      ->default_str("all cores");
  command.add_flag("--csv", flags.csv, "Print CSV")->excludes(command.add_flag("--json", flags.json, "Print JSON"));
  command.add_option("--record", flags.record, "Write each match's recording into this folder")
      ->type_name("DIR")
      ->check([](const std::string& value) { return value.empty() ? "cannot be empty" : ""; });
}

}  // namespace fray::cli
