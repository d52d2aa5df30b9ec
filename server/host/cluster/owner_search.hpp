#pragma once

#include "fray/host/cluster/membership.hpp"
#include "fray/host/match/redirect.hpp"

namespace fray::host::cluster {

// Decides where one request looks next for its match's owner. It lasts long enough for a dead owner's lease to run out.
class OwnerSearch {
 public:
  // `wait` for `pause()`, and then ask this node again.
  enum class Next : std::uint8_t { ask_there, wait, give_up };

  Next after(const store::Node& suggested, const Membership& membership, Time now);
  bool is_over(const Membership& membership, Time now);
  Duration pause() const { return pause_; }

 private:
  std::optional<Time> deadline_;
  Duration pause_{};
  // Since this node was last asked.
  int hops_ = 0;
};

// The refusal of a request whose link closed before its answer came.
protocol::Error owner_lost();

}  // namespace fray::host::cluster
