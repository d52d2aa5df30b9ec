#include "fray/host/budget/fair_queue.hpp"

#include <algorithm>

#include <spdlog/spdlog.h>

#include "fray/support/text.hpp"

namespace fray::host {
namespace {

// After this the loop looks at its sockets and timers.
constexpr Duration longest_run = std::chrono::milliseconds(1);
constexpr int tasks_in_a_run = 128;
// A pause lasts a third of the long task before it, and at most about as long as a commit takes.
constexpr Duration long_task = std::chrono::milliseconds(4);
constexpr Duration longest_pause = std::chrono::milliseconds(3);
constexpr int pause_divisor = 3;
constexpr std::size_t most_spares = 256;
constexpr std::size_t most_idle_slots = 4096;
constexpr std::size_t most_tasks_of_a_spare = 64;

constexpr auto comes_later = [](const auto& one, const auto& other) {
  if (one.position.rank != other.position.rank) return one.position.rank > other.position.rank;
  return one.position.arrival > other.position.arrival;
};

template <class Item>
void push(std::vector<Item>& heap, Item item) {
  heap.push_back(std::move(item));
  if (heap.size() > 1) std::ranges::push_heap(heap, comes_later);
}

template <class Item>
Item take_last(std::vector<Item>& items) {
  Item last = std::move(items.back());
  items.pop_back();
  return last;
}

template <class Item>
Item pop(std::vector<Item>& heap) {
  if (heap.size() > 1) std::ranges::pop_heap(heap, comes_later);
  return take_last(heap);
}

}  // namespace

void FairQueue::post(SharePointer share, Loop::Task task) {
  const Account* account = share->account().get();
  const std::scoped_lock lock(mutex_);
  const Share::Ranks ranks = share->ranks();
  if (tasks_.empty() || std::exchange(is_paused_, false)) loop_.post([this] { run_some(); });
  const auto found = tasks_.find(account);
  const bool is_new = found == tasks_.end();
  Tasks::value_type& tasks = is_new ? add_address(account) : *found;
  const std::size_t slot = take_slot();
  slots_[slot].share = std::move(share);
  slots_[slot].task.swap(task);
  push(tasks.second, {{ranks.own, ++arrivals_}, slot});
  if (is_new) push(addresses_, {{ranks.of_address, arrivals_}, &tasks});
}

std::size_t FairQueue::take_slot() {
  if (!free_slots_.empty()) return take_last(free_slots_);
  slots_.emplace_back();
  return slots_.size() - 1;
}

FairQueue::Tasks::value_type& FairQueue::add_address(const Account* account) {
  if (spares_.empty()) return *tasks_.try_emplace(account).first;
  Tasks::node_type spare = take_last(spares_);
  spare.key() = account;
  return *tasks_.insert(std::move(spare)).position;
}

void FairQueue::run_some() {
  const Time start = loop_.now();
  Time now = start;
  Duration within_quota{};
  bool has_more = true;
  for (int count = 0; has_more && count < tasks_in_a_run && now - start < longest_run; ++count) {
    std::optional<Work> next = take_next(now);
    has_more = next.has_value();
    if (!next) break;
    is_in_task_ = true;
    try {
      std::exchange(next->task, {})();
    } catch (const std::exception& fault) {
      spdlog::error("a task failed: {}", printable(fault.what()));
    }
    is_in_task_ = false;
    const Time began = std::exchange(now, loop_.now());
    const Share::Standing standing = next->share->add_time(now - began, now);
    if (standing.is_within_quota) within_quota += now - began;
    if (now - began >= long_task)
      pause_ = {now + std::min((now - began) / pause_divisor, longest_pause), arrivals_before_task_};
    has_more = put_back(standing.rank_of_address);
  }
  totals_.add_time(now - start, within_quota, now);
  // In two hops, so that what has come in meanwhile is read, and so can go before the next heavy task.
  if (has_more) loop_.post([this] { loop_.post([this] { run_some(); }); });
}

std::optional<FairQueue::Work> FairQueue::take_next(Time now) {
  const std::scoped_lock lock(mutex_);
  std::vector<Entry>& entries = addresses_.front().tasks->second;
  if (now < pause_.until) {
    const bool is_new = entries.front().position.arrival > pause_.last_arrival;
    if (!is_new && pause_.has_served) {
      is_paused_ = true;
      loop_.at(pause_.until, [this] { end_pause(); });
      return {};
    }
    pause_.has_served = is_new;
  }
  arrivals_before_task_ = arrivals_;
  running_ = pop(addresses_).tasks;
  Work& work = slots_[free_slots_.emplace_back(pop(entries).slot)];
  std::optional<Work> next = Work{std::move(work.share)};
  next->task.swap(work.task);
  return next;
}

void FairQueue::end_pause() {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(is_paused_, false)) loop_.post([this] { run_some(); });
}

bool FairQueue::put_back(double rank) {
  const std::scoped_lock lock(mutex_);
  if (!running_->second.empty()) {
    push(addresses_, {{rank, ++arrivals_}, running_});
    return true;
  }
  Tasks::node_type gone = tasks_.extract(running_->first);
  if (spares_.size() < most_spares && gone.mapped().capacity() <= most_tasks_of_a_spare) {
    spares_.push_back(std::move(gone));
  }
  if (tasks_.empty() && slots_.size() > most_idle_slots) {
    slots_ = std::vector<Work>();
    free_slots_ = std::vector<std::size_t>();
  }
  return !tasks_.empty();
}

}  // namespace fray::host
