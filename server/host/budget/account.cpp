#include "fray/host/budget/account.hpp"

#include <fmt/format.h>

#include "fray/protocol/error.hpp"

namespace fray::host {
namespace {

using std::chrono::minutes;

[[noreturn]] void refuse_for_address(const std::string& why) {
  throw protocol::Error(protocol::code::rate_limited, why);
}

// However many addresses take all that they may, some is left for the next.
std::int64_t fair_limit(std::int64_t quota, std::int64_t left_by_others) {
  return quota == 0 ? Totals::endless : std::min(quota, left_by_others / limits::address_divisor);
}

}  // namespace

Account::Account(std::string address, const AddressQuotas& quotas, std::shared_ptr<Totals> totals)
    : address_(std::move(address)),
      quotas_(quotas),
      totals_(std::move(totals)),
      new_matches_(quotas.new_matches_per_minute, minutes(1)),
      wrong_passwords_(quotas.wrong_passwords_per_minute, minutes(1)),
      chats_(Allowance::per_second(quotas.chats_per_second)),
      stored_(quotas.stored_bytes_per_day, std::chrono::days(1)) {}

bool Account::is_settled(Time now) const {
  constexpr double negligible_threads = 0.001;
  const std::scoped_lock lock(mutex_);
  return new_matches_.spent(now) + wrong_passwords_.spent(now) + chats_.spent(now) + stored_.spent(now) == 0 &&
         load_.threads(now) < negligible_threads;
}

void Account::admit_match(Time now, std::int64_t count) {
  admit_loading();
  totals_->check_room_for_a_match();
  check_memory(Need::something_new);
  check_storing(Need::something_new, now);
  check_time(now);
  if (!new_matches_.take(now, count)) {
    refuse_for_address(fmt::format("an address may create {} matches a minute", quotas_.new_matches_per_minute));
  }
}

void Account::admit_watcher(Time now) const {
  check_memory(Need::something_new);
  check_time(now);
}

void Account::admit_loading() const {
  if (quotas_.loaded_matches == 0 || loaded_ < quotas_.loaded_matches) return;
  refuse_for_address(
      fmt::format("an address may keep {} matches in memory; wait until some are idle", quotas_.loaded_matches));
}

void Account::admit_chat(Time now) {
  if (chats_.take(now)) return;
  refuse_for_address(fmt::format("an address may send {} lines of chat a second", quotas_.chats_per_second));
}

std::int64_t Account::memory_limit() const {
  return fair_limit(quotas_.memory_bytes, totals_->memory_budget() - totals_->memory() + memory_);
}

bool Account::has_memory(Need need, std::int64_t apart) const {
  const std::int64_t held = memory_ - apart;
  return held <= limits::memory_of_any_address || held < part_for(need, memory_limit());
}

void Account::check_memory(Need need, std::int64_t apart) const {
  totals_->check_memory(need);
  if (has_memory(need, apart)) return;
  refuse_for_address(
      fmt::format("this address holds {} MiB of the server's memory, which is all that it may; "
                  "leave some matches, and try again in a few seconds",
                  memory_ >> 20));
}

void Account::add_memory(std::int64_t bytes) {
  memory_ += bytes;
  totals_->add_memory(bytes);
}

bool Account::has_too_much_unsent(std::int64_t apart) const {
  const std::int64_t budget = totals_->memory_budget();
  const bool is_full = !has_memory(Need::going_on) || totals_->memory() >= budget;
  return is_full && unsent_ - apart > std::min(memory_limit(), budget) / limits::reserve_divisor;
}

void Account::add_loaded(int matches) {
  loaded_ += matches;
  totals_->add_matches(matches);
}

bool Account::can_store(Need need, Time now, std::int64_t bytes) const {
  const std::int64_t spent = stored_.spent(now);
  const std::int64_t limit = fair_limit(quotas_.stored_bytes_per_day, totals_->store_room() + spent);
  return spent + bytes <= limits::stored_bytes_of_any_address || spent + bytes < part_for(need, limit);
}

void Account::check_storing(Need need, Time now, std::int64_t bytes) const {
  if (can_store(need, now, bytes)) return;
  refuse_for_address("this address has stored as much as it may for now; try again later");
}

void Account::add_stored(std::int64_t bytes, Time now) {
  totals_->add_stored(bytes);
  stored_.spend(now, bytes);
}

bool Account::may_guess_password(Time now) const { return wrong_passwords_.has_room(now); }

void Account::add_wrong_password(Time now) { wrong_passwords_.spend(now); }

bool Account::take_permit() {
  const std::scoped_lock lock(mutex_);
  if (!has_free_permit()) return false;
  ++open_requests_;
  return true;
}

void Account::await_permit(std::function<bool()> offer) {
  std::unique_lock lock(mutex_);
  awaiting_permits_.push_back(std::move(offer));
  // Another thread may have given one back since the caller tried.
  if (!has_free_permit()) return;
  ++open_requests_;
  lock.unlock();
  give_back_permit();
}

// Any number of those who wait may have hung up, so this is a loop and no recursion.
void Account::give_back_permit() {
  std::unique_lock lock(mutex_);
  while (!awaiting_permits_.empty()) {
    const std::function<bool()> offer = std::move(awaiting_permits_.front());
    awaiting_permits_.pop_front();
    lock.unlock();
    if (offer()) return;
    lock.lock();
  }
  --open_requests_;
}

bool Account::has_free_permit() const { return quotas_.open_requests == 0 || open_requests_ < quotas_.open_requests; }

void Account::check_time(Time now) const {
  if (quotas_.cpu_percent == 0) return;
  totals_->check_threads(now);
  if (totals_->busy_part(now) < limits::busy_part) return;
  const std::scoped_lock lock(mutex_);
  if (is_within_cpu_quota(now)) return;
  refuse_for_address(
      fmt::format("the server is busy, and this address uses more than {}% of a thread; "
                  "leave some matches, and try again in a minute",
                  quotas_.cpu_percent));
}

bool Account::is_within_cpu_quota(Time now) const { return load_.threads(now) * 100 < quotas_.cpu_percent; }

}  // namespace fray::host
