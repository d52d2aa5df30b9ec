#include "fray/host/cluster/owner_search.hpp"

#include <algorithm>

#include "fray/host/cluster/limits.hpp"

namespace fray::host::cluster {
namespace {

// One to a node that can reach the store, and one to the owner that it names.
constexpr int most_hops = 2;
constexpr Duration first_pause = std::chrono::milliseconds(20);
constexpr Duration longest_pause = std::chrono::milliseconds(320);

}  // namespace

OwnerSearch::Next OwnerSearch::after(const store::Node& suggested, const Membership& membership, Time now) {
  if (is_over(membership, now)) return Next::give_up;
  // An owner at this node's own address is an earlier run of this node, whose lease has yet to end.
  if (suggested.id != 0 && suggested.address != membership.address() && hops_++ < most_hops) return Next::ask_there;
  // Without a lease the store may be down for all nodes, and waiting would not help.
  if (membership.node(now) == 0) return Next::give_up;
  hops_ = 0;
  pause_ = std::clamp(2 * pause_, first_pause, longest_pause);
  return Next::wait;
}

bool OwnerSearch::is_over(const Membership& membership, Time now) {
  if (!deadline_) deadline_ = now + membership.term() + limits::search_margin;
  return now >= *deadline_;
}

protocol::Error owner_lost() {
  return {protocol::code::unavailable, "the server that holds this match did not answer; send it again"};
}

}  // namespace fray::host::cluster
