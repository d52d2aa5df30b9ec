#include "fray/host/address_quota.hpp"

#include <algorithm>

namespace fray::host {
namespace {

constexpr Duration window = std::chrono::minutes(1);

}  // namespace

AddressQuota::AddressQuota(int per_minute) : gap_(per_minute == 0 ? Duration::zero() : window / per_minute) {}

bool AddressQuota::has_room(const std::string& address, Time now) {
  if (gap_ == Duration::zero()) return true;
  const std::scoped_lock lock(mutex_);
  const auto found = paid_until_.find(address);
  return found == paid_until_.end() || found->second + gap_ <= now + window;
}

void AddressQuota::spend(const std::string& address, Time now) {
  if (gap_ == Duration::zero()) return;
  const std::scoped_lock lock(mutex_);
  if (now >= next_sweep_) {
    std::erase_if(paid_until_, [&](const auto& entry) { return entry.second <= now; });
    next_sweep_ = now + window;
  }
  Time& paid = paid_until_[address];
  paid = std::max(paid, now) + gap_;
}

}  // namespace fray::host
