#pragma once

#include "fray/host/budget/memory_charge.hpp"
#include "fray/host/match/audience.hpp"
#include "fray/host/match/match_record.hpp"

namespace fray::host {

// What one match uses, and whose account that goes on: at first whoever asked for it, and then whoever plays it. So
// nobody can slow a match down by being the one who pays for it. It lives on the match's loop.
class MatchCosts {
 public:
  explicit MatchCosts(const AccountPointer& payer) : share_(std::make_shared<Share>(payer)), memory_(payer) {}

  // For the work that nobody asks for, such as ticks and bots.
  const SharePointer& share() const { return share_; }

  // After each round. It measures only now and then.
  void follow(const MatchRecord& record, const Audience& audience, Time now);
  // Chooses the payer anew.
  void follow(const Audience& audience);
  void charge_to(const AccountPointer& payer);
  void set_recording_bytes(std::size_t bytes);
  void set_bots_bytes(std::size_t bytes);
  void forget_record();
  void add_stored(const store::Entry& entry, Account& writer, Time now);

  bool is_short_of_memory() const { return !memory_.account().has_memory(Need::something_new); }
  // Throws protocol::Error if there is no room to load the match.
  void check_loading() const { memory_.check(Need::going_on); }
  // A large match could grow further, so it stands still while its payer is past its limit.
  bool may_grow() const;
  bool may_play_by_itself(Time now) const { return may_grow() && memory_.account().can_store(Need::going_on, now); }

 private:
  void charge_memory() { memory_.set(record_bytes_ + recording_bytes_ + bots_bytes_); }
  SharePointer share_;
  MemoryCharge memory_;
  std::size_t record_bytes_ = 0;
  std::size_t recording_bytes_ = 0;
  std::size_t bots_bytes_ = 0;
  // It is measured again at that time, or when it has that many entities and events.
  Time next_measure_;
  std::size_t next_count_ = 0;
  bool is_a_backends_ = false;
  // These replace each other in the store, so only their growth counts.
  std::size_t largest_checkpoint_bytes_ = 0;
  std::size_t largest_metadata_bytes_ = 0;
};

}  // namespace fray::host
