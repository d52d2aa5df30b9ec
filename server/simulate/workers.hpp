#pragma once

#include <functional>

namespace fray::simulate {

// How a long job is run. None of it changes a result, except that a stopped job has done less.
struct Workers {
  int threads = 1;
  // Called at the start and after each task, by one thread at a time.
  std::function<void(int done, int total)> progress;
  std::function<bool()> should_stop;

  // Runs the tasks 0 to `count` - 1, and says how many ran: after a stop, all of the first so many, and at least one.
  // If some throw, it throws what the first of them did.
  int run(int count, const std::function<void(int)>& task) const;
  bool is_stopped() const { return should_stop && should_stop(); }
};

}  // namespace fray::simulate
