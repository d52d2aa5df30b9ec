#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <string>

#include "fray/host/budget/allowance.hpp"
#include "fray/host/budget/totals.hpp"

namespace fray::host {

// What one address uses, against its quotas. Safe on any thread.
// Refusals are thrown as protocol::Error: `rate_limited` for its own quotas, `unavailable` for the server's.
class Account {
 public:
  Account(std::string address, const AddressQuotas& quotas, std::shared_ptr<Totals> totals);

  const std::string& address() const { return address_; }
  // It uses nothing, and owes nothing.
  bool is_settled(Time now) const;

  // Counts it as `count` new matches.
  void admit_match(Time now, std::int64_t count = 1);
  void admit_watcher(Time now) const;
  // Before a request that may bring a match into memory.
  void admit_loading() const;
  void admit_chat(Time now);

  std::int64_t memory() const { return memory_; }
  std::int64_t memory_limit() const;
  // `apart` bytes are not counted. A match passes its own size, so that an address can always have one, however large.
  bool has_memory(Need need, std::int64_t apart = 0) const;
  void check_memory(Need need, std::int64_t apart = 0) const;
  void add_memory(std::int64_t bytes);
  // The part of its memory that waits for clients to read it. Some is always allowed, even when the rest is full.
  void add_unsent(std::int64_t bytes) { unsent_ += bytes; }
  bool has_too_much_unsent(std::int64_t apart) const;
  void add_loaded(int matches);

  bool can_store(Need need, Time now, std::int64_t bytes = 0) const;
  void check_storing(Need need, Time now, std::int64_t bytes = 0) const;
  void add_stored(std::int64_t bytes, Time now);

  bool may_guess_password(Time now) const;
  void add_wrong_password(Time now);

  // Returns false if all permits for open requests are taken.
  bool take_permit();
  // Calls `offer` once a permit is free, which may be at once. It returns false if nobody is left to take the permit.
  void await_permit(std::function<bool()> offer);
  void give_back_permit();

 private:
  friend class Share;

  void check_time(Time now) const;
  // These two need the lock.
  bool has_free_permit() const;
  bool is_within_cpu_quota(Time now) const;

  std::string address_;
  AddressQuotas quotas_;
  std::shared_ptr<Totals> totals_;
  std::atomic<std::int64_t> memory_ = 0;
  std::atomic<std::int64_t> unsent_ = 0;
  std::atomic<int> loaded_ = 0;
  Allowance new_matches_;
  Allowance wrong_passwords_;
  Allowance chats_;
  Allowance stored_;

  // For all below, and for the ranks of its shares. A rank's value can be read without it.
  mutable std::mutex mutex_;
  Load load_;
  Rank rank_;
  int open_requests_ = 0;
  std::list<std::function<bool()>> awaiting_permits_;
};

using AccountPointer = std::shared_ptr<Account>;

}  // namespace fray::host
