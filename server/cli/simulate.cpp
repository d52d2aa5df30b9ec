#include "fray/simulate/simulate.hpp"

#include <thread>

#include <fmt/core.h>
#include <unistd.h>

#include "commands.hpp"
#include "fray/simulate/reports.hpp"

namespace fray::cli {
namespace {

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

}  // namespace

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
  if (flags.json) {
    fmt::print("{}", as_json(plan, summary));
  } else {
    fmt::print("{}", flags.csv ? as_csv(summary) : as_table(plan, summary));
  }
  return exit_status::success;
}

}  // namespace fray::cli
