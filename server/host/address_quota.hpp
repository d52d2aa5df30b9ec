#pragma once

#include <mutex>
#include <string>
#include <unordered_map>

#include "fray/host/loop.hpp"

namespace fray::host {

// How often each address may do something: so many times at once, regained evenly over a minute. Safe on any thread.
class AddressQuota {
 public:
  // 0 allows everything.
  explicit AddressQuota(int per_minute);

  bool has_room(const std::string& address, Time now);
  void spend(const std::string& address, Time now);

 private:
  Duration gap_;
  std::mutex mutex_;
  std::unordered_map<std::string, Time> paid_until_;
  Time next_sweep_;
};

}  // namespace fray::host
