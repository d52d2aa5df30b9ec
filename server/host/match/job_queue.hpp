#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "fray/host/base/state_machine.hpp"
#include "fray/host/match/job.hpp"

namespace fray::host {

enum class JobState : std::uint8_t {
  none,
  // The match has taken it, and runs it as soon as it is loaded.
  taken,
  // It has run, and its answer waits until all that it did is stored.
  ran,
};

inline constexpr auto job_transitions = [] {
  using enum JobState;
  return std::to_array<Transitions<JobState>>({
      {none, "no job", {taken}},
      {taken, "a taken job", {ran, none}},
      {ran, "a job that ran", {none, taken}},
  });
}();

// One match's jobs: the current one, and those that came while the match was busy. Its match owns it.
class JobQueue {
 public:
  bool has_current() const { return !state_.is(JobState::none); }
  bool has_one_to_run() const { return state_.is(JobState::taken); }
  bool has_answer() const { return state_.is(JobState::ran); }
  bool empty() const { return !has_current() && postponed_.empty() && requeued_ == 0; }

  Job& current() {
    require(has_current(), "a match has a job");
    return current_;
  }

  void take(Job&& job) {
    require(!has_current(), "a match takes one job at a time");
    state_.become(JobState::taken);
    current_ = std::move(job);
  }

  void set_answer(Answer answer) {
    state_.become(JobState::ran);
    answer_ = std::move(answer);
  }

  // The job then counts as not yet run.
  Answer take_answer() {
    require(has_answer(), "only a job that ran has an answer");
    state_.become(JobState::taken);
    return std::move(answer_);
  }

  Job take_current() {
    state_.become(JobState::none);
    return std::exchange(current_, {});
  }

  void postpone(Job job) { postponed_.push_back(std::move(job)); }

  // The postponed jobs, for the loop's fair queue. Each still counts as this match's until `note_return`.
  std::vector<Job> requeue() {
    requeued_ += postponed_.size();
    return std::exchange(postponed_, {});
  }

  void note_return() {
    require(requeued_ > 0, "only a requeued job returns");
    --requeued_;
  }

  // The current job, which must not have run, and then the postponed ones.
  std::vector<Job> take_all() {
    require(!has_answer(), "a job that ran is not handed on");
    std::vector<Job> jobs = std::exchange(postponed_, {});
    if (has_current()) jobs.insert(jobs.begin(), take_current());
    return jobs;
  }

 private:
  StateMachine<job_transitions> state_{JobState::none};
  Job current_;
  Answer answer_;
  std::vector<Job> postponed_;
  std::size_t requeued_ = 0;
};

}  // namespace fray::host
