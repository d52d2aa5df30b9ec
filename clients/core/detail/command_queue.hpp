#pragma once

#include <deque>

#include "fray/client/client.hpp"
#include "fray/client/detail/channel.hpp"

namespace fray::client::detail {

// Keeps one command in flight. A refused command does not use its `seq`, so the next one's is known only after the
// answer.
class CommandQueue {
 public:
  using Order = std::variant<protocol::Action, Intent>;

  CommandQueue(Channel& channel, const Listener& listener) : channel_(channel), listener_(listener) {}

  void restart(std::int64_t next_seq);
  void push(Order order);
  void send_next(const Match& match);

  bool awaits(std::optional<std::int64_t> id) const { return in_flight_ && in_flight_ == id; }
  void accepted(const protocol::message::Ok& ok);
  void refused(const protocol::Error& error);

  std::size_t size() const { return orders_.size(); }

 private:
  void pop();
  void tell(const protocol::Error& error) const;

  Channel& channel_;
  const Listener& listener_;
  // The front one stays until it is answered for good.
  std::deque<Order> orders_;
  std::optional<std::int64_t> in_flight_;
  std::int64_t seq_ = 1;
  bool maybe_applied_ = false;
  Clock::time_point not_before_;
};

}  // namespace fray::client::detail
