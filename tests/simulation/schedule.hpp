#pragma once

#include <deque>
#include <map>
#include <random>
#include <string>
#include <string_view>

#include <fmt/core.h>

#include "fray/host/base/loop.hpp"

namespace fray::simulation {

using host::Duration;
using host::Time;
using Task = host::Loop::Task;
using namespace std::chrono_literals;

// How often each thing happened, to show what a run has covered.
using Counts = std::map<std::string_view, std::int64_t>;

// The one clock and the one source of chance. All that happens in a run follows from its seed.
class Schedule {
 public:
  Schedule(std::uint64_t seed, Counts& counts, bool traces) : random_(seed), counts_(counts), traces_(traces) {}

  // The standard distributions differ between libraries.
  std::uint64_t below(std::uint64_t bound) { return random_() % bound; }
  bool one_in(std::uint64_t odds) { return below(odds) == 0; }
  Duration up_to(Duration most) { return Duration(static_cast<Duration::rep>(below(most.count() + 1))); }
  const auto& pick(const auto& choices) { return choices[below(choices.size())]; }

  Time now() const { return now_; }
  Date date() const { return Date(std::chrono::floor<Date::duration>(now_.time_since_epoch())); }
  void at(Time time, Task task) { due_.emplace(std::max(time, now_), std::move(task)); }
  void after(Duration delay, Task task) { at(now_ + delay, std::move(task)); }
  // Stops at the first failure.
  void run_for(Duration duration);
  // `task` runs between two operations, that many from now.
  void interrupt(std::uint64_t operations, Task task) { interruptions_.emplace(done_ + operations, std::move(task)); }
  void clear();

  bool is_stormy() const { return is_stormy_; }
  void calm_down() { is_stormy_ = false; }
  // Never once it is calm.
  bool strikes(std::uint64_t odds) { return is_stormy_ && one_in(odds); }

  void count(std::string_view what) { ++counts_[what]; }
  void note(std::string_view who, std::string_view what);
  // Of all that was noted, and when.
  std::size_t digest() const { return digest_; }

  // The host would catch an exception, so a failure is only kept.
  template <class... Values>
  bool require(bool holds, fmt::format_string<Values...> failure, Values&&... values) {
    if (!holds && failure_.empty()) failure_ = fmt::format(failure, std::forward<Values>(values)...);
    return holds;
  }
  const std::string& failure() const { return failure_; }

 private:
  std::mt19937_64 random_;
  Counts& counts_;
  bool traces_;
  bool is_stormy_ = true;
  Time now_{1h};
  std::uint64_t done_ = 0;
  std::multimap<Time, Task> due_;
  std::multimap<std::uint64_t, Task> interruptions_;
  std::size_t digest_ = 0;
  std::string failure_;
};

// Whether something can get on: a process, or a way through the network.
struct Condition {
  bool is_dead = false;
  Time held_until;
};

// Runs tasks in order, each after a delay of its own, for as long as its owner lets it. It lasts until the run is over.
class Lane {
 public:
  Lane(Schedule& schedule, const Condition& owner, Duration longest_delay)
      : schedule_(schedule), owner_(owner), longest_delay_(longest_delay) {}

  void post(Task task);
  bool is_running() const { return is_running_; }
  void clear() { tasks_.clear(); }

 private:
  void run_next();

  Schedule& schedule_;
  const Condition& owner_;
  Duration longest_delay_;
  std::deque<Task> tasks_;
  bool is_running_ = false;
};

// Stands for one of a server's threads.
class Thread final : public host::Loop {
 public:
  Thread(Schedule& schedule, const Condition& process) : schedule_(schedule), lane_(schedule, process, 300us) {}

  void post(Task task) override { lane_.post(std::move(task)); }
  bool is_current() const override { return lane_.is_running(); }
  void at(Time time, Task task) override;
  Time now() const override { return schedule_.now(); }
  Date date() const override { return schedule_.date(); }
  void clear() { lane_.clear(); }

 private:
  Schedule& schedule_;
  Lane lane_;
};

}  // namespace fray::simulation
