#include "fray/host/cluster/membership.hpp"

#include <algorithm>
#include <utility>

#include <spdlog/spdlog.h>

#include "fray/host/cluster/limits.hpp"
#include "fray/support/text.hpp"

namespace fray::host::cluster {
namespace {

// The nodes that hold a match's players get this long to claim it, which spares them the relaying.
constexpr std::chrono::seconds adoption_pause{1};

}  // namespace

// All that one beat asks of the store, and then its answers.
struct Membership::Renewal {
  void run(store::Registry& registry, const std::string& address, Term term) {
    if (former != 0) registry.retire(former);
    if (node == 0) {
      holder = registry.enlist(address, term);
    } else {
      holder = registry.renew(node, term) ? node : 0;
    }
    roll = registry.call_roll();
    if (adopts) orphans = registry.orphans(limits::orphans_in_a_beat);
  }

  Time asked;
  store::NodeId node = 0;
  store::NodeId former = 0;
  bool adopts = false;

  std::optional<store::NodeId> holder;
  std::vector<store::Node> roll;
  std::vector<std::string> orphans;
  std::string failure;
};

void Membership::start(std::string address, Hooks hooks) {
  address_ = std::move(address);
  hooks_ = std::move(hooks);
  loop_.post([this] { beat(); });
}

void Membership::leave(store::Journal& commits, Loop::Task done) {
  loop_.post([this, &commits, done = std::move(done)] {
    leaving_ = true;
    if (node_ != 0) lapse();
    commits.run([this, former = former_, done](store::Store& store) {
      try {
        store.registry()->retire(former);
      } catch (const std::exception& fault) {
        spdlog::error("the other nodes must wait until this one's lease runs out: {}", printable(fault.what()));
      }
      loop_.post(done);
    });
  });
}

std::vector<store::Node> Membership::others() const {
  std::vector<store::Node> living;
  const std::scoped_lock lock(mutex_);
  std::ranges::copy_if(roll_, std::back_inserter(living),
                       [&](const store::Node& node) { return !node.ended && node.address != address_; });
  return living;
}

bool Membership::has_ended(const std::string& address) const {
  const std::scoped_lock lock(mutex_);
  const auto latest = std::ranges::find(roll_.rbegin(), roll_.rend(), address, &store::Node::address);
  return latest != roll_.rend() && latest->ended;
}

void Membership::beat() {
  if (leaving_) return;
  lapse_if_due();
  if (!is_renewing_) renew();
  loop_.at(loop_.now() + std::min<Duration>(limits::beat, term_ / 4), [this] { beat(); });
}

void Membership::renew() {
  is_renewing_ = true;
  const Time now = loop_.now();
  journal_.run(
      [this, renewal = Renewal{now, node_, former_, node_ != 0 && now >= next_adoption_}](store::Store& store) mutable {
        try {
          renewal.run(*store.registry(), address_, term_);
        } catch (const std::exception& fault) {
          renewal.failure = printable(fault.what());
        }
        loop_.post([this, done = std::move(renewal)] { renewed(done); });
      });
}

void Membership::renewed(const Renewal& renewal) {
  is_renewing_ = false;
  if (leaving_) return;
  lapse_if_due();
  if (std::exchange(last_failure_, renewal.failure) != renewal.failure && !renewal.failure.empty()) {
    spdlog::error("cannot renew this node's lease: {}", renewal.failure);
  }
  if (!renewal.holder || renewal.node != node_) return;
  if (renewal.holder == 0) return lapse();
  valid_until_ = renewal.asked + term_;
  node_ = *renewal.holder;
  former_ = 0;
  if (renewal.node == 0) spdlog::info("this is node {} of its cluster, at {}", *renewal.holder, printable(address_));
  if (renewal.adopts && renewal.orphans.empty()) next_adoption_ = loop_.now() + adoption_pause;
  if (renewal.failure.empty()) note_roll(renewal.roll);
  if (const auto joined = std::exchange(hooks_.joined, {})) joined();
  if (loop_.now() >= next_adoption_) std::ranges::for_each(renewal.orphans, hooks_.orphaned);
}

void Membership::note_roll(const std::vector<store::Node>& roll) {
  const std::scoped_lock lock(mutex_);
  for (const store::Node& node : roll) {
    const auto known = std::ranges::find(roll_, node.id, &store::Node::id);
    if (node.id == node_ || node.ended == (known == roll_.end() || known->ended)) continue;
    spdlog::info("node {} at {} {}", node.id, printable(node.address), node.ended ? "has gone" : "is here");
    if (node.ended) next_adoption_ = loop_.now() + adoption_pause;
    if (!node.ended && node.id > node_ && node.address == address_) {
      spdlog::error("two nodes have one address, and cannot reach each other; give each its own --advertise");
    }
  }
  roll_ = roll;
}

void Membership::lapse_if_due() {
  if (node_ != 0 && loop_.now() >= valid_until_.load()) lapse();
}

void Membership::lapse() {
  former_ = node_.exchange(0);
  if (!leaving_) spdlog::warn("this node's lease has run out, so it gives up its matches");
  hooks_.lapsed();
}

}  // namespace fray::host::cluster
