#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "fray/load/plan.hpp"

namespace fray::load {

// In buckets 1% wide, so that a run of any length takes the same memory.
class Latencies {
 public:
  void add(Clock::duration latency);
  std::int64_t count() const { return count_; }
  // The upper edge of the bucket that holds this share of them; never less than the true value.
  std::int64_t percentile_us(double share) const;

 private:
  std::array<std::int64_t, 2400> buckets_{};
  std::int64_t count_ = 0;
};

// What one seat of one match was told is stored.
struct Receipt {
  std::string match;
  int seat = 0;
  // As JSON, in order of `seq`.
  std::vector<std::string> actions;
};

struct Tally {
  // These three cover the measured time alone.
  Seconds measured{0};
  Latencies latencies;
  std::int64_t bytes_received = 0;

  int connections = 0;
  std::int64_t acknowledged = 0;
  std::int64_t matches_finished = 0;
  // By the server's code, or by what happened to a link.
  std::map<std::string, std::int64_t> errors;
  // Of the updates for each seat's first commands.
  std::uint64_t checksum = 0;
  std::vector<Receipt> receipts;
};

std::string as_table(const Plan& plan, const Tally& tally);
std::string as_json(const Plan& plan, const Tally& tally);
// A line for each.
std::string as_json(const std::vector<Receipt>& receipts);

}  // namespace fray::load
