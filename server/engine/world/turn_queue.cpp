#include "fray/engine/world/turn_queue.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

namespace fray::engine {

namespace {

// Last first. Those booked in the same tick come in order, so a long list is mostly a few sorted runs.
void sort_runs(std::vector<std::uint64_t>& ranks) {
  constexpr std::size_t shortest_merged = 32;
  constexpr int most_merges = 8;
  const auto run_from = [&](auto first) { return std::is_sorted_until(first, ranks.end(), std::greater<>()); };
  auto sorted_end = run_from(ranks.begin());
  std::vector<std::uint64_t> merged;
  for (int merges = 0; sorted_end != ranks.end(); ++merges) {
    if (ranks.size() < shortest_merged || merges == most_merges)
      return std::sort(ranks.begin(), ranks.end(), std::greater<>());
    const auto middle = std::exchange(sorted_end, run_from(sorted_end));
    merged.resize(sorted_end - ranks.begin());
    std::merge(ranks.begin(), middle, middle, sorted_end, merged.begin(), std::greater<>());
    std::ranges::copy(merged, ranks.begin());
  }
}

}  // namespace

void TurnQueue::push(const Booking& booking) {
  if (booking.tick <= now_ || booking.tick - now_ > ticks_ahead) return strays_.push(booking);
  if (spare_links_ == 0) {
    links_.emplace_back();
    spare_links_ = static_cast<int>(links_.size());
  }
  const auto list = static_cast<std::uint64_t>(booking.tick) % ticks_ahead;
  Link& link = links_[spare_links_ - 1];
  link.rank = (static_cast<Rank>(booking.kind) << 32) | static_cast<std::uint32_t>(booking.id);
  const int taken = std::exchange(spare_links_, link.next);
  link.next = std::exchange(lists_[list], taken);
  ticks_with_lists_ |= std::uint64_t{1} << list;
}

// Leaves the round empty if a stray comes first.
void TurnQueue::open_round() {
  const int wait = std::countr_zero(std::rotr(ticks_with_lists_, static_cast<int>((now_ + 1) % ticks_ahead)));
  const Tick next = ticks_with_lists_ == 0 ? std::numeric_limits<Tick>::max() : now_ + 1 + wait;
  if (!strays_.empty() && strays_.top().tick < next) {
    now_ = std::max(now_, strays_.top().tick);
    return;
  }
  now_ = next;
  const auto list = static_cast<std::uint64_t>(next) % ticks_ahead;
  ticks_with_lists_ &= ~(std::uint64_t{1} << list);
  for (int place = std::exchange(lists_[list], 0); place != 0;) {
    Link& link = links_[place - 1];
    round_.push_back(link.rank);
    const int spare = std::exchange(spare_links_, place);
    place = std::exchange(link.next, spare);
  }
  sort_runs(round_);
}

}  // namespace fray::engine
