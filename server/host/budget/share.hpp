#pragma once

#include "fray/host/budget/account.hpp"

namespace fray::host {

// What thread time is counted against: one connection or one match of an address. Safe on any thread.
class Share {
 public:
  explicit Share(AccountPointer account) : account_(std::move(account)) {}
  // For work that another address takes over.
  Share(AccountPointer account, const Share& earlier) : account_(std::move(account)), rank_(earlier.rank()) {}

  const AccountPointer& account() const { return account_; }

  // Whoever has used the least of late goes first.
  struct Ranks {
    double of_address = 0;
    double own = 0;
  };
  Ranks ranks() const { return {account_->rank_.value(), rank_.value()}; }

  struct Standing {
    double rank_of_address = 0;
    bool is_within_quota = true;
  };
  Standing add_time(Duration spent, Time now) {
    const std::scoped_lock lock(account_->mutex_);
    rank_.add(spent, now);
    account_->rank_.add(spent, now);
    account_->load_.add(spent, now);
    return {account_->rank_.value(), account_->is_within_cpu_quota(now)};
  }

 private:
  Rank rank() const {
    const std::scoped_lock lock(account_->mutex_);
    return rank_;
  }

  AccountPointer account_;
  Rank rank_;
};

using SharePointer = std::shared_ptr<Share>;

}  // namespace fray::host
