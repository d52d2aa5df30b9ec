#include "fray/client/detail/command_queue.hpp"

#include <utility>

namespace fray::client::detail {
namespace {

constexpr std::size_t most_queued = 1024;

}  // namespace

void CommandQueue::restart(std::int64_t next_seq) {
  orders_.clear();
  in_flight_.reset();
  seq_ = next_seq;
  maybe_applied_ = false;
}

void CommandQueue::push(Order order) {
  if (orders_.size() == most_queued) return tell({protocol::code::rate_limited, "too many commands are waiting"});
  orders_.push_back(std::move(order));
}

void CommandQueue::send_next(const Match& match) {
  while (!in_flight_ && !orders_.empty() && Clock::now() >= not_before_) {
    Order& order = orders_.front();
    try {
      if (const auto* intent = std::get_if<Intent>(&order)) order = action_for(*intent, match);
      in_flight_ = channel_.send(protocol::request::Command{seq_, std::get<protocol::Action>(order), match.code});
    } catch (const protocol::Error& error) {
      pop();
      tell(error);
    }
  }
}

void CommandQueue::accepted(const protocol::message::Ok& ok) {
  in_flight_.reset();
  ++seq_;
  // Otherwise the same player used that `seq` from another connection, and this command has yet to run.
  if (!ok.duplicate || maybe_applied_) pop();
}

void CommandQueue::refused(const protocol::Error& error) {
  in_flight_.reset();
  const bool unknown = error.code() == protocol::code::unavailable;
  if (unknown || error.code() == protocol::code::rate_limited) {
    not_before_ = Clock::now() + retry_pause;
    if (unknown && !std::exchange(maybe_applied_, true)) tell(error);
    return;
  }
  pop();
  tell(error);
}

void CommandQueue::pop() {
  orders_.pop_front();
  maybe_applied_ = false;
}

void CommandQueue::tell(const protocol::Error& error) const {
  if (listener_.on_refusal) listener_.on_refusal(error);
}

}  // namespace fray::client::detail
