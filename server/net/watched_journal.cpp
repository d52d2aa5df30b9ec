#include "fray/net/watched_journal.hpp"

namespace fray::net {
namespace {

using Clock = host::Time::clock;

// A failure is forgotten after this long. A server that is not ready gets no players, and so no commit to clear it.
constexpr std::chrono::seconds failure_lifetime{10};

}  // namespace

void WatchedJournal::commit(store::Entry&& entry, Done done) {
  const host::Time start = Clock::now();
  if (waiting_++ == 0) last_move_ = start;
  auto watch = [this, start, steps = entry.steps.size(), creates = entry.creation.has_value(),
                done = std::move(done)](const std::exception_ptr& failure) {
    const host::Time end = Clock::now();
    last_move_ = end;
    last_failed_ = failure != nullptr;
    --waiting_;
    if (failure) {
      metrics_.commit_failed();
    } else {
      metrics_.committed(end - start, steps, creates);
    }
    done(failure);
  };
  journal_->commit(std::move(entry), std::move(watch));
}

bool WatchedJournal::is_healthy(host::Time now) const {
  if (now - last_move_.load() < failure_lifetime) return !last_failed_;
  return waiting_ == 0;
}

}  // namespace fray::net
