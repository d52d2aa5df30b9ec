#include "fray/host/match/outages.hpp"

#include <spdlog/spdlog.h>

#include "fray/host/base/limits.hpp"

namespace fray::host {

void Outages::beat(store::Store& store) {
  std::unique_lock lock(mutex_);
  const bool has_been_away = !last_beat_ && !is_in_cluster_;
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

Outages::Known Outages::known() const {
  const std::scoped_lock lock(mutex_);
  if (!last_beat_) return {total_, Duration::zero()};
  const Duration since = loop_.date() - *last_beat_;
  return {total_, since > limits::longest_gap ? std::optional(since) : std::nullopt};
}

}  // namespace fray::host
