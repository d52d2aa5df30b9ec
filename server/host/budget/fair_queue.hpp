#pragma once

#include <mutex>
#include <optional>
#include <unordered_map>
#include <vector>

#include "fray/host/budget/share.hpp"

namespace fray::host {

// Shares one loop's thread. The next task is always of the address that has used the least time of late and, within
// it, of the share that has. So heavy work gets all the time that light work leaves, and no more.
// Tasks of one share run in the order posted.
class FairQueue {
 public:
  FairQueue(Loop& loop, Totals& totals) : loop_(loop), totals_(totals) {}

  Loop& loop() const { return loop_; }

  // These three from any thread.
  // Whether one of this queue's tasks is the caller.
  bool is_in_task() const { return loop_.is_current() && is_in_task_; }
  void post(SharePointer share, Loop::Task task);
  // At once if one of this queue's tasks calls it, which then pays.
  template <class Task>
  void dispatch(const SharePointer& share, Task&& task) {
    if (is_in_task()) {
      task();
    } else {
      post(share, std::forward<Task>(task));
    }
  }

 private:
  // The least is the first.
  struct Position {
    double rank = 0;
    std::uint64_t arrival = 0;
  };
  struct Work {
    SharePointer share;
    Loop::Task task;
  };
  // A heap moves its entries about, so they are small.
  struct Entry {
    Position position;
    std::size_t slot = 0;
  };
  // Each address's heap of tasks.
  using Tasks = std::unordered_map<const Account*, std::vector<Entry>>;
  struct Address {
    Position position;
    Tasks::value_type* tasks = nullptr;
  };

  // A command that has waited out one long task should not wait out another while it is being committed. So once
  // something that came meanwhile has gone first, what was there before holds back for a moment.
  struct Pause {
    Time until;
    std::uint64_t last_arrival = 0;
    bool has_served = false;
  };

  void run_some();
  // Empty during a pause.
  std::optional<Work> take_next(Time now);
  void end_pause();
  // After a task of the running address. Returns whether any task is left.
  bool put_back(double rank);
  std::size_t take_slot();
  Tasks::value_type& add_address(const Account* account);

  Loop& loop_;
  Totals& totals_;
  bool is_in_task_ = false;
  Pause pause_;
  std::uint64_t arrivals_before_task_ = 0;

  std::mutex mutex_;
  Tasks tasks_;
  // A heap of the addresses in `tasks_`, but for the running one.
  std::vector<Address> addresses_;
  Tasks::value_type* running_ = nullptr;
  // An address comes and goes several times in each command, so the memory of those that have gone is used again.
  std::vector<Tasks::node_type> spares_;
  // What the entries point to, and the slots that are not in use.
  std::vector<Work> slots_;
  std::vector<std::size_t> free_slots_;
  std::uint64_t arrivals_ = 0;
  // It has tasks, and no run is under way.
  bool is_paused_ = false;
};

// One share's part of a queue, for code that takes a loop.
class FairLoop final : public Loop {
 public:
  FairLoop(FairQueue& queue, SharePointer share) : queue_(queue), share_(std::move(share)) {}

  void post(Task task) override { queue_.post(share_, std::move(task)); }
  bool is_current() const override { return queue_.loop().is_current(); }
  void at(Time time, Task task) override {
    queue_.loop().at(time, [&queue = queue_, share = share_, task = std::move(task)] { queue.post(share, task); });
  }
  Time now() const override { return queue_.loop().now(); }
  Date date() const override { return queue_.loop().date(); }

 private:
  FairQueue& queue_;
  SharePointer share_;
};

}  // namespace fray::host
