#include "fray/host/cluster/cluster.hpp"

#include <spdlog/spdlog.h>

#include "fray/host/host.hpp"
#include "fray/support/text.hpp"

namespace fray::host::cluster {
namespace {

constexpr std::chrono::seconds link_warning_interval{10};

// Its timers and bots go on even if nobody asks for it.
void adopt(Host& host, const std::string& match) {
  host.submit(match, {.run = [](Match& /*match*/, const Job& /*job*/) { return Answer{}; },
                      .done = [](Match& /*match*/, const Job& /*job*/, const Answer& /*answer*/) {}});
}

}  // namespace

Cluster::Cluster(std::span<Loop* const> loops, Parts parts)
    : parts_(std::move(parts)), membership_(*loops.front(), parts_.lease_journal, parts_.lease) {
  for (Loop* loop : loops) exchanges_.push_back({loop});
}

void Cluster::start(Host& host, std::string address, CallHandler serve_call, Loop::Task joined) {
  host_ = &host;
  serve_call_ = std::move(serve_call);
  membership_.start(std::move(address), {.joined = std::move(joined),
                                         .lapsed = [&host] { host.check_leases(); },
                                         .orphaned = [&host](const std::string& match) { adopt(host, match); }});
}

void Cluster::leave() {
  is_leaving_ = true;
  membership_.leave(parts_.journal, [this] {
    has_retired_ = true;
    for (Exchange& exchange : exchanges_) {
      exchange.loop->post([&receptions = exchange.receptions] {
        for (const auto& entry : receptions) entry.second->part();
      });
    }
  });
}

Detour Cluster::stand_in() {
  const std::vector<store::Node> others = membership_.others();
  return {others.empty() ? store::Node{} : others[guesses_++ % others.size()], /*is_guess=*/true};
}

Channel Cluster::open(const std::string& address, std::shared_ptr<Channel::Listener> listener) {
  Exchange& exchange = here();
  std::shared_ptr<Trunk>& trunk = exchange.trunks[address];
  if (!trunk) trunk = dial(exchange, address);
  trunk->add(++exchange.last_number, std::move(listener));
  return {trunk, exchange.last_number, address};
}

void Cluster::receive(WirePointer wire, std::string greeting, std::shared_ptr<const void> permit) {
  Exchange& exchange = here();
  const std::int64_t number = ++exchange.last_number;
  const auto forget = [this, &exchange, number] {
    exchange.receptions.erase(number);
    --receptions_;
  };
  const auto reception =
      std::make_shared<Reception>(*host_, *exchange.loop, std::move(wire), parts_.key, std::move(greeting),
                                  Reception::Hooks{serve_call_, std::move(permit), forget});
  exchange.receptions[number] = reception;
  ++receptions_;
  reception->start();
  if (has_retired_) reception->part();
}

Cluster::Exchange& Cluster::here() {
  const auto found = std::ranges::find_if(exchanges_, [](const Exchange& one) { return one.loop->is_current(); });
  if (found == exchanges_.end()) throw std::logic_error("a link is used off the loops");
  return *found;
}

std::shared_ptr<Trunk> Cluster::dial(Exchange& exchange, const std::string& address) {
  Loop& loop = *exchange.loop;
  const auto forget = [&exchange, &loop, address](bool was_open, const std::string& why) {
    exchange.trunks.erase(address);
    if (was_open) return spdlog::info("the link to the node at {} has closed: {}", printable(address), printable(why));
    if (loop.now() < exchange.next_warning) return;
    exchange.next_warning = loop.now() + link_warning_interval;
    spdlog::warn("cannot link to the node at {}: {}", printable(address), printable(why));
  };
  auto trunk = std::make_shared<Trunk>(loop, parts_.dial(loop, address), parts_.key, membership_, address, forget);
  trunk->start();
  return trunk;
}

}  // namespace fray::host::cluster
