#include "fray/host/match/outages.hpp"

#include <algorithm>
#include <utility>

#include <spdlog/spdlog.h>

#include "fray/host/base/limits.hpp"

namespace fray::host {

void Outages::beat(store::Store& store) {
  std::unique_lock lock(mutex_);
  const bool has_been_away = !last_beat_ && !is_in_cluster_;
  const Date oldest_entry = std::exchange(oldest_entry_, Date::max());
  if (last_beat_) last_beat_ = std::min(*last_beat_, oldest_entry);
  lock.unlock();
  const Date now = loop_.date();
  const std::chrono::milliseconds total =
      store.beat(now, has_been_away ? std::chrono::seconds::zero() : limits::longest_gap, limits::grace);
  lock.lock();
  if (last_beat_ && total > total_)
    spdlog::warn("after an outage, deadlines are {} ms later", (total - total_).count());
  total_ = std::max(total_, total);
  last_beat_ = now;
}

void Outages::note_stored_alarm(Date time_of_entry) {
  const std::scoped_lock lock(mutex_);
  oldest_entry_ = std::min(oldest_entry_, time_of_entry);
}

Outages::Known Outages::known() const {
  const std::scoped_lock lock(mutex_);
  if (!last_beat_) return {total_, Duration::zero()};
  const Duration since = loop_.date() - std::min(*last_beat_, oldest_entry_);
  return {total_, since > limits::longest_gap ? std::optional(since) : std::nullopt};
}

}  // namespace fray::host
