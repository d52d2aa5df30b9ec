#pragma once

#include <cstdint>

#include "fray/host/base/limits.hpp"

namespace fray::host {

// What one address may use. 0 is no limit, in each.
struct AddressQuotas {
  std::int64_t memory_bytes = limits::memory_mib_per_address << 20;
  std::int64_t stored_bytes_per_day = limits::stored_mib_per_address_per_day << 20;
  // Of one thread. It matters only while the threads are busy.
  int cpu_percent = limits::cpu_percent_per_address;
  int loaded_matches = limits::matches_in_memory_per_address;
  int new_matches_per_minute = limits::matches_per_address_per_minute;
  int wrong_passwords_per_minute = limits::wrong_passwords_per_minute;
  int chats_per_second = limits::chats_per_address_per_second;
  // Requests that may read the store or make a match. Further ones wait.
  int open_requests = limits::open_requests_per_address;

  static constexpr AddressQuotas none() { return {0, 0, 0, 0, 0, 0, 0, 0}; }
};

// What a server may use in all. 0 is no limit, in each.
struct Quotas {
  std::int64_t memory_bytes = 0;
  // The store also ends where its disk does.
  std::int64_t store_bytes = 0;
  int matches = limits::matches_in_memory;
  AddressQuotas per_address;
};

}  // namespace fray::host
