#include "schedule.hpp"

namespace fray::simulation {

void Schedule::run_for(Duration duration) {
  const Time end = now_ + duration;
  while (failure_.empty() && !due_.empty() && due_.begin()->first <= end) {
    if (!interruptions_.empty() && interruptions_.begin()->first <= done_) {
      interruptions_.extract(interruptions_.begin()).mapped()();
      continue;
    }
    const auto next = due_.extract(due_.begin());
    now_ = next.key();
    ++done_;
    next.mapped()();
  }
  now_ = end;
}

void Schedule::clear() {
  due_.clear();
  interruptions_.clear();
}

void Schedule::note(std::string_view who, std::string_view what) {
  digest_ = (digest_ * 31) + std::hash<std::string_view>{}(what) + now_.time_since_epoch().count();
  if (traces_) fmt::print("{:10.6f} {:8} {}\n", std::chrono::duration<double>(now_ - Time(1h)).count(), who, what);
}

void Lane::post(Task task) {
  tasks_.push_back(std::move(task));
  schedule_.after(schedule_.up_to(longest_delay_), [this] { run_next(); });
}

void Lane::run_next() {
  if (owner_.is_dead) return;
  if (schedule_.now() < owner_.held_until) {
    return schedule_.at(owner_.held_until + schedule_.up_to(longest_delay_), [this] { run_next(); });
  }
  const Task task = std::move(tasks_.front());
  tasks_.pop_front();
  is_running_ = true;
  task();
  is_running_ = false;
}

void Thread::at(Time time, Task task) {
  schedule_.require(is_current(), "a timer was set from another thread");
  schedule_.at(time, [this, task = std::move(task)]() mutable { post(std::move(task)); });
}

}  // namespace fray::simulation
