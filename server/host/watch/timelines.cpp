#include "fray/host/watch/timelines.hpp"

#include <list>

#include "fray/host/budget/memory_charge.hpp"

namespace fray::host {

class Timelines::Shared : public std::enable_shared_from_this<Shared> {
 public:
  explicit Shared(const AccountPointer& payer) : memory_(payer) {}

  // Returns false if its load has failed, so that another may be tried.
  bool add(const Job& request, const Opened& opened) {
    std::unique_lock lock(mutex_);
    if (has_failed_) return false;
    if (!timeline_) {
      waiting_.push_back({request, opened});
      return true;
    }
    lock.unlock();
    hand_out({request, opened});
    return true;
  }

  void finish(replay::TimelinePointer timeline) {
    std::unique_lock lock(mutex_);
    timeline_ = std::move(timeline);
    memory_.set(timeline_->bytes());
    const std::vector<Waiter> waiting = std::exchange(waiting_, {});
    lock.unlock();
    for (const Waiter& waiter : waiting) hand_out(waiter);
  }

  void fail(const protocol::Error& error) {
    std::unique_lock lock(mutex_);
    has_failed_ = true;
    const std::vector<Waiter> waiting = std::exchange(waiting_, {});
    lock.unlock();
    for (const Waiter& waiter : waiting) waiter.request.reply(waiter.request.refuse(error));
  }

 private:
  struct Waiter {
    Job request;
    Opened opened;
  };

  void hand_out(const Waiter& waiter) {
    std::unique_lock lock(mutex_);
    const auto holder = holders_.insert(holders_.end(), waiter.request.asker->share()->account());
    memory_.move_to(holders_.front());
    lock.unlock();
    replay::TimelinePointer held(timeline_.get(), [self = shared_from_this(), holder](const auto* /*timeline*/) {
      const std::scoped_lock last_copy(self->mutex_);
      self->holders_.erase(holder);
      if (!self->holders_.empty()) self->memory_.move_to(self->holders_.front());
    });
    Loop& loop = waiter.request.asker->loop();
    loop.post([opened = waiter.opened, held = std::move(held)] { opened(held); });
  }

  std::mutex mutex_;
  replay::TimelinePointer timeline_;
  bool has_failed_ = false;
  std::vector<Waiter> waiting_;
  // The first pays.
  std::list<AccountPointer> holders_;
  MemoryCharge memory_;
};

void Timelines::open(const std::string& match, std::int64_t steps, const Job& request, const Opened& opened) {
  std::unique_lock lock(mutex_);
  std::erase_if(by_match_, [](const auto& entry) { return entry.second.expired(); });
  std::shared_ptr<Shared> shared = by_match_[{match, steps}].lock();
  if (shared && shared->add(request, opened)) return;
  by_match_[{match, steps}] = shared = std::make_shared<Shared>(request.asker->share()->account());
  shared->add(request, opened);
  lock.unlock();
  matches_.loader_of(match).read_timeline(
      match, request.asker->share(), [shared](MatchLoader::Result<replay::TimelinePointer> result) {
        if (result.value) return shared->finish(std::move(*result.value));
        shared->fail(result.failure.value_or(protocol::Error(protocol::code::not_found, "the match has been removed")));
      });
}

}  // namespace fray::host
