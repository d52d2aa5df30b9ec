#include "lab.hpp"

#include <atomic>
#include <csignal>
#include <thread>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include "fray/support/text.hpp"

namespace fray::cli {
namespace {

constexpr const char* wipe_the_line = "\r\x1b[K";

std::atomic<bool> run_is_interrupted = false;

void interrupt_the_run(int /*signal*/) {
  run_is_interrupted = true;
  std::signal(SIGINT, SIG_DFL);
  constexpr std::string_view note = "\nStopping after the matches under way. Ctrl-C again quits with no report.\n";
  std::ignore = write(STDERR_FILENO, note.data(), note.size());
}

std::string time_left(double seconds) {
  if (seconds < 90) return fmt::format("{:.0f} s", seconds);
  return seconds < 90 * 60 ? fmt::format("{:.0f} min", seconds / 60) : fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

simulate::Plan MatchFlags::plan() const {
  simulate::Plan result{.scenario = scenario, .seed = seed, .max_steps = max_turns, .classes = classes};
  if (seats > 0) result.seats = seats;
  std::ranges::transform(bots, std::back_inserter(result.bots), simulate::bot_named);
  if (!setup.empty()) result.setup = simulate::read_setup(setup);
  return result;
}

CLI::Option* add_repeated(CLI::App& command, const char* name, std::vector<std::string>& values, const char* form,
                          const char* purpose) {
  return command.add_option(name, values, purpose)->type_name(form)->allow_extra_args(false)->default_str("");
}

CLI::Option* add_text(CLI::App& command, const char* name, std::string& value, const char* form, const char* purpose) {
  return command.add_option(name, value, purpose)->type_name(form)->check([](const std::string& typed) {
    return typed.empty() ? "cannot be empty" : "";
  });
}

void add_match_flags(CLI::App& command, MatchFlags& flags, std::string& pack, std::vector<std::string>& set) {
  const auto count = [](int most) { return CLI::Range(1, most).description(""); };
  command.add_option("SCENARIO", flags.scenario, "Its name")->required();
  command.add_option("--pack", pack, "The folder that holds pack.json")->type_name("DIR")->required();
  const std::string kinds =
      fmt::format("A bot for each seat, or one for all: {}", fmt::join(names_of(bots::Kind{}), ", "));
  add_repeated(command, "--bots", flags.bots, "A,B", kinds.c_str())->delimiter(',');
  add_repeated(command, "--set", set, "POINTER=VALUE", "Change the pack for this run; may repeat");
  add_text(command, "--setup", flags.setup, "JSON|FILE", "Change the scenario's spawns, as a match's setup does");
  command.add_option("--seed", flags.seed, "Any text; the same seed gives the same bytes");
  command.add_option("--max-turns", flags.max_turns, "End a match with no winner after this many steps")
      ->check(count(engine::limits::endless));
  command.add_option("--seats", flags.seats, "How many seats are taken")
      ->check(count(engine::limits::seats))
      ->default_str("all");
  add_repeated(command, "--classes", flags.classes, "A,B", "The seats' classes in order; the rest are drawn")
      ->delimiter(',');
  command.add_option("--threads", flags.threads, "It does not change the result")
      ->check(CLI::Range(0, simulate::limits::threads).description(""))
      ->default_str("all cores");
}

void warn_of_scripts(std::int64_t failed, std::int64_t matches, const std::string& error) {
  if (failed > 0)
    fmt::print(stderr, "fray: a script failed in {} of {} matches, as in {}\n", failed, matches, printable(error));
}

LongRun::LongRun(int threads, std::string hint) : is_terminal_(isatty(STDERR_FILENO) != 0), hint_(std::move(hint)) {
  const int cores = std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, simulate::limits::threads);
  workers_ = {.threads = threads == 0 ? cores : threads, .should_stop = was_interrupted};
  if (is_terminal_) workers_.progress = [this](int done, int total) { show(done, total); };
  std::signal(SIGINT, interrupt_the_run);
}

LongRun::~LongRun() {
  std::signal(SIGINT, SIG_DFL);
  if (is_terminal_) std::fputs(wipe_the_line, stderr);
}

bool LongRun::was_interrupted() { return run_is_interrupted; }

void LongRun::say(const std::string& line) const {
  fmt::print(stderr, "{}{}\n", is_terminal_ ? wipe_the_line : "", line);
}

void LongRun::show(int done, int total) {
  const Clock::time_point now = Clock::now();
  if (done == 0) started_ = now;
  if (was_interrupted() || (done > 0 && now - shown_ < std::chrono::milliseconds(200))) return;
  shown_ = now;
  const double spent = std::chrono::duration<double>(now - started_).count();
  const double left = done > 0 && spent > 2 ? spent * (total - done) / done : 0;
  if (left > 60 && !hint_.empty()) say(std::exchange(hint_, ""));
  fmt::print(stderr, "{}{} of {} matches, {}%{}", wipe_the_line, done, total,
             std::int64_t{100} * done / std::max(total, 1), left > 0 ? ", about " + time_left(left) + " left" : "");
}

std::string hint_of_faster_bots(const simulate::Plan& plan) {
  const std::vector<bots::Kind> kinds = plan.bots_by_seat();
  const auto plays = [&](bots::Kind kind) { return std::ranges::count(kinds, kind) > 0; };
  if (plan.rules()->tick_rate > 0) return {};
  if (plays(bots::Kind::search) || plays(bots::Kind::deep) || plays(bots::Kind::pack))
    return "For a rough answer sooner, use --bots quick, or --bots basic. ";
  return plays(bots::Kind::quick) ? "For a rough answer sooner, use --bots basic. " : "";
}

}  // namespace fray::cli
