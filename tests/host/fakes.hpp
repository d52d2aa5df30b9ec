#pragma once

#include <deque>
#include <map>

#include "fray/host/base/loop.hpp"
#include "fray/store/journal.hpp"
#include "fray/store/memory_store.hpp"

namespace fray::host {

// Runs only when told to. Several of them stand for several threads.
class FakeLoop final : public Loop {
 public:
  void post(Task task) override { tasks_.push_back(std::move(task)); }
  bool is_current() const override { return running_; }
  void at(Time time, Task task) override { timers_.emplace(time, std::move(task)); }
  Time now() const override { return now_ += time_of_a_look; }
  Date date() const override { return Date(std::chrono::floor<Date::duration>(now_.time_since_epoch())); }

  bool run_one() {
    if (!timers_.empty() && timers_.begin()->first <= now_) post(std::move(timers_.extract(timers_.begin()).mapped()));
    if (tasks_.empty()) return false;
    const Task task = std::move(tasks_.front());
    tasks_.pop_front();
    running_ = true;
    task();
    running_ = false;
    return true;
  }

  void pass(Duration duration) { now_ += duration; }
  std::size_t timers() const { return timers_.size(); }

  // Passes whenever the clock is read, so that work can take time.
  Duration time_of_a_look{};

 private:
  std::deque<Task> tasks_;
  std::multimap<Time, Task> timers_;
  mutable Time now_{std::chrono::hours(1)};
  bool running_ = false;
};

class FakeJournal final : public store::Journal {
 public:
  enum class Disk : std::uint8_t { works, stalls, fails, fails_after_writing };

  void commit(store::Entry&& entry, Done done) override { waiting_.emplace_back(std::move(entry), std::move(done)); }

  void run(Task task) override {
    ++tasks;
    task(*stored);
  }
  void read(Task task) override { reads_wait ? reads_.push_back(std::move(task)) : task(*stored); }
  void maintain(Task task) override { task(*stored); }

  // Returns how many had waited.
  std::size_t finish_reads() {
    reads_wait = false;
    const std::vector<Task> reads = std::exchange(reads_, {});
    for (const Task& task : reads) task(*stored);
    return reads.size();
  }

  bool commit_one() {
    if (disk == Disk::stalls || waiting_.empty()) return false;
    const auto [entry, done] = std::move(waiting_.front());
    waiting_.pop_front();
    ++commits;
    most_steps_in_a_commit = std::max(most_steps_in_a_commit, entry.steps.size());
    if (disk != Disk::fails) stored->commit({&entry, 1});
    done(disk == Disk::works ? nullptr : std::make_exception_ptr(store::StoreError("the disk is full")));
    return true;
  }

  void lose_uncommitted() { waiting_.clear(); }

  std::unique_ptr<store::Store> stored = store::make_memory_store();
  Disk disk = Disk::works;
  int commits = 0;
  int tasks = 0;
  std::size_t most_steps_in_a_commit = 0;
  bool reads_wait = false;

 private:
  std::deque<std::pair<store::Entry, Done>> waiting_;
  std::vector<Task> reads_;
};

}  // namespace fray::host
