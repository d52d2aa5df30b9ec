#pragma once

#include <chrono>
#include <functional>

#include "fray/support/dates.hpp"

namespace fray::host {

using Duration = std::chrono::steady_clock::duration;
using Time = std::chrono::steady_clock::time_point;

// One thread's queue of work, and its clock. Tests pass in one that they step by hand.
class Loop {
 public:
  using Task = std::function<void()>;

  virtual ~Loop() = default;

  // From any thread. Tasks run in the order posted, and never inside this call.
  virtual void post(Task task) = 0;
  virtual bool is_current() const = 0;

  // These two only on the loop's own thread.
  virtual void at(Time time, Task task) = 0;
  virtual Time now() const = 0;
  // From any thread. For what is stored or shown; waits go by `now`.
  virtual Date date() const { return std::chrono::floor<Date::duration>(std::chrono::system_clock::now()); }

  // At once if this is the loop's thread.
  template <class Work>
  void dispatch(Work&& work) {
    if (is_current()) {
      work();
    } else {
      post(std::forward<Work>(work));
    }
  }
};

}  // namespace fray::host
