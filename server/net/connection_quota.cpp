#include "fray/net/connection_quota.hpp"

namespace fray::net {

Permit ConnectionQuota::enter(const std::string& address) {
  {
    const std::scoped_lock lock(counts_->mutex);
    if (most_ != 0 && counts_->all >= most_) return {};
    int& held = counts_->by_address[address];
    if (most_per_address_ != 0 && held >= most_per_address_) return {};
    ++held;
    ++counts_->all;
  }
  return {counts_.get(), [counts = counts_, address](const void* /*unused*/) {
            const std::scoped_lock lock(counts->mutex);
            --counts->all;
            if (--counts->by_address[address] == 0) counts->by_address.erase(address);
          }};
}

int ConnectionQuota::count() const {
  const std::scoped_lock lock(counts_->mutex);
  return counts_->all;
}

}  // namespace fray::net
