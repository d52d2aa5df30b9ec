#pragma once

#include <unordered_map>

#include "fray/host/budget/share.hpp"

namespace fray::host {

// Every address's account. Safe on any thread.
class Accounts {
 public:
  Accounts(const Quotas& quotas, int threads)
      : per_address_(quotas.per_address),
        totals_(std::make_shared<Totals>(quotas, threads)),
        own_(std::make_shared<Account>("", AddressQuotas::none(), totals_)),
        of_alarms_(std::make_shared<Account>("", quotas_of_alarms(per_address_), totals_)) {}

  AccountPointer of(const std::string& address) {
    const std::scoped_lock lock(mutex_);
    AccountPointer& account = by_address_[address];
    if (!account) account = std::make_shared<Account>(address, per_address_, totals_);
    return account;
  }

  // For the operator and the game's backend, which only the totals limit.
  const AccountPointer& own() const { return own_; }
  // For a new connection.
  SharePointer new_share(const std::string& address) { return std::make_shared<Share>(of(address)); }
  // For one request of the operator or the backend.
  SharePointer own_share() const { return std::make_shared<Share>(own_); }
  // For a match that its deadline loads. All of those together get the memory and the CPU of one address.
  SharePointer alarm_share() const { return std::make_shared<Share>(of_alarms_); }
  Totals& totals() const { return *totals_; }

  void forget_settled(Time now) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(by_address_,
                  [&](const auto& entry) { return entry.second.use_count() == 1 && entry.second->is_settled(now); });
  }

 private:
  static AddressQuotas quotas_of_alarms(const AddressQuotas& usual) {
    AddressQuotas quotas = AddressQuotas::none();
    quotas.memory_bytes = usual.memory_bytes;
    quotas.cpu_percent = usual.cpu_percent;
    return quotas;
  }

  AddressQuotas per_address_;
  std::shared_ptr<Totals> totals_;
  AccountPointer own_;
  AccountPointer of_alarms_;
  std::mutex mutex_;
  std::unordered_map<std::string, AccountPointer> by_address_;
};

}  // namespace fray::host
