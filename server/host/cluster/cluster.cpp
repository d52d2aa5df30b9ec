#include "fray/host/cluster/cluster.hpp"

#include <spdlog/spdlog.h>

#include "fray/support/text.hpp"

namespace fray::host::cluster {
namespace {

constexpr std::chrono::seconds link_warning_interval{10};

}  // namespace

Cluster::Cluster(std::span<Loop* const> loops, Parts parts)
    : parts_(std::move(parts)), membership_(*loops.front(), parts_.lease_journal, parts_.lease) {
  for (Loop* loop : loops) links_of_loops_.push_back({loop});
}

void Cluster::start(MatchDirectory& matches, std::string address, InboundLink::Handlers handlers, Loop::Task joined) {
  handlers_ = std::move(handlers);
  membership_.start(std::move(address), {.joined = std::move(joined),
                                         .lapsed = [&matches] { matches.check_leases(); },
                                         .orphaned = [&matches](const std::string& match) { matches.wake(match); }});
}

void Cluster::leave() {
  is_leaving_ = true;
  membership_.leave(parts_.journal, [this] {
    has_retired_ = true;
    for (LoopLinks& links : links_of_loops_) {
      links.loop->post([&inbound = links.inbound] {
        for (const auto& entry : inbound) entry.second->ask_to_close();
      });
    }
  });
}

Redirect Cluster::redirect_to_any_node() {
  const std::vector<store::Node> others = membership_.others();
  return {others.empty() ? store::Node{} : others[guesses_++ % others.size()], /*is_guess=*/true};
}

Channel Cluster::open(const std::string& address, std::shared_ptr<Channel::Listener> listener) {
  LoopLinks& links = here();
  std::shared_ptr<OutboundLink>& link = links.outbound[address];
  if (!link) link = dial(links, address);
  link->add(++links.last_number, std::move(listener));
  return {link, links.last_number, address};
}

void Cluster::receive(WirePointer wire, std::string greeting, std::shared_ptr<const void> permit) {
  LoopLinks& links = here();
  const std::int64_t number = ++links.last_number;
  const auto forget = [this, &links, number] {
    links.inbound.erase(number);
    --inbound_links_;
  };
  const auto link = std::make_shared<InboundLink>(*links.loop, std::move(wire), parts_.key, std::move(greeting),
                                                  handlers_, InboundLink::Hooks{std::move(permit), forget});
  links.inbound[number] = link;
  ++inbound_links_;
  link->start();
  if (has_retired_) link->ask_to_close();
}

Cluster::LoopLinks& Cluster::here() {
  const auto found = std::ranges::find_if(links_of_loops_, [](const LoopLinks& one) { return one.loop->is_current(); });
  if (found == links_of_loops_.end()) throw std::logic_error("a link is used off the loops");
  return *found;
}

std::shared_ptr<OutboundLink> Cluster::dial(LoopLinks& links, const std::string& address) {
  Loop& loop = *links.loop;
  const auto forget = [&links, &loop, address](bool was_open, const std::string& why) {
    links.outbound.erase(address);
    if (was_open) return spdlog::info("the link to the node at {} has closed: {}", printable(address), printable(why));
    if (loop.now() < links.next_warning) return;
    links.next_warning = loop.now() + link_warning_interval;
    spdlog::warn("cannot link to the node at {}: {}", printable(address), printable(why));
  };
  auto link =
      std::make_shared<OutboundLink>(loop, parts_.dial(loop, address), parts_.key, membership_, address, forget);
  link->start();
  return link;
}

}  // namespace fray::host::cluster
