#pragma once

#include <deque>

#include "fray/client/detail/exchange.hpp"

namespace fray::client::detail {

// Keeps one command in flight. A refused command does not use its `seq`, so the next one's is known only after the
// answer.
class CommandQueue {
 public:
  struct Pending {
    protocol::Action action;
    bool queue = false;
  };

  CommandQueue(Exchange& exchange, const Listener& listener) : exchange_(exchange), listener_(listener) {}

  // For another match.
  void restart(std::int64_t next_seq);
  // For the same seat, on a new link.
  void resume(std::int64_t next_seq);
  void push(Pending waiting);
  void send_next(const Match& match);

  std::size_t size() const { return pending_.size(); }

 private:
  void accepted(const protocol::message::Ok& ok);
  void refused(const protocol::Error& error);
  void pop();
  void tell(const protocol::Error& error, const Pending& waiting) const;

  Exchange& exchange_;
  const Listener& listener_;
  // The front one stays until it is answered for good.
  std::deque<Pending> pending_;
  bool in_flight_ = false;
  std::int64_t restarts_ = 0;
  std::int64_t seq_ = 1;
  bool maybe_applied_ = false;
  // The tick at which the front one was first sent.
  std::optional<std::int64_t> meant_for_tick_;
  bool outlived_link_ = false;
  Clock::time_point not_before_;
};

}  // namespace fray::client::detail
