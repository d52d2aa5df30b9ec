#pragma once

#include <chrono>

#include "commands.hpp"
#include "fray/simulate/plan.hpp"
#include "fray/simulate/workers.hpp"

// What `fray simulate` and `fray tune` share.
namespace fray::cli {

struct MatchFlags {
  std::string scenario;
  std::string seed = "1";
  int max_turns = simulate::limits::default_steps;
  // 0 for all, in both.
  int seats = 0;
  int threads = 0;
  std::vector<std::string> classes;
  std::vector<std::string> bots;
  std::string setup;

  // It has no pack yet.
  simulate::Plan plan() const;
};

void add_match_flags(CLI::App& command, MatchFlags& flags, std::string& pack, std::vector<std::string>& set);
CLI::Option* add_repeated(CLI::App& command, const char* name, std::vector<std::string>& values, const char* form,
                          const char* purpose);
CLI::Option* add_text(CLI::App& command, const char* name, std::string& value, const char* form, const char* purpose);

void warn_of_scripts(std::int64_t failed, std::int64_t matches, const std::string& error);

// While it lives, a terminal's stderr shows the progress, and Ctrl-C lets the matches under way end and starts no more.
class LongRun {
 public:
  // `hint` is shown once, if the wait turns out long.
  LongRun(int threads, std::string hint);
  LongRun(const LongRun&) = delete;
  LongRun& operator=(const LongRun&) = delete;
  ~LongRun();

  const simulate::Workers& workers() const { return workers_; }
  // A line that stays, also where stderr is no terminal.
  void say(const std::string& line) const;
  static bool was_interrupted();

 private:
  using Clock = std::chrono::steady_clock;

  void show(int done, int total);

  bool is_terminal_;
  std::string hint_;
  Clock::time_point started_;
  Clock::time_point shown_;
  simulate::Workers workers_;
};

// The flag that would be quicker, or nothing if these bots are.
std::string hint_of_faster_bots(const simulate::Plan& plan);

}  // namespace fray::cli
