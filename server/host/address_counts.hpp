#pragma once

#include <mutex>
#include <string>
#include <unordered_map>

namespace fray::host {

// How many of something each address holds now. Safe on any thread.
class AddressCounts {
 public:
  void add(const std::string& address, int change) {
    const std::scoped_lock lock(mutex_);
    int& count = counts_[address];
    count += change;
    if (count == 0) counts_.erase(address);
  }

  int of(const std::string& address) const {
    const std::scoped_lock lock(mutex_);
    const auto found = counts_.find(address);
    return found == counts_.end() ? 0 : found->second;
  }

 private:
  mutable std::mutex mutex_;
  std::unordered_map<std::string, int> counts_;
};

}  // namespace fray::host
