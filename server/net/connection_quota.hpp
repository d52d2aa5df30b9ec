#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

namespace fray::net {

inline constexpr const char* too_many_connections = "too many connections, in all or from your address";

// Holds one place in a ConnectionQuota until its last copy is gone.
using Permit = std::shared_ptr<const void>;

// Counts what is open, in all and for each address. Safe on any thread; its permits may outlive it.
class ConnectionQuota {
 public:
  // 0 for no limit.
  ConnectionQuota(int most, int most_per_address) : most_(most), most_per_address_(most_per_address) {}

  // Null if there is no room.
  Permit enter(const std::string& address);
  int count() const;

 private:
  struct Counts {
    std::mutex mutex;
    int all = 0;
    std::unordered_map<std::string, int> by_address;
  };

  int most_;
  int most_per_address_;
  std::shared_ptr<Counts> counts_ = std::make_shared<Counts>();
};

}  // namespace fray::net
