#include "fray/client/detail/command_queue.hpp"

#include <utility>

namespace fray::client::detail {
namespace {

constexpr std::size_t most_queued = 1024;

}  // namespace

void CommandQueue::restart(std::int64_t next_seq) {
  while (!pending_.empty()) pop();
  in_flight_ = false;
  ++restarts_;
  seq_ = next_seq;
}

void CommandQueue::resume(std::int64_t next_seq) {
  seq_ = maybe_applied_ ? std::min(seq_, next_seq) : next_seq;
  outlived_link_ = maybe_applied_;
}

void CommandQueue::push(Pending waiting) {
  if (pending_.size() == most_queued)
    return tell({protocol::code::rate_limited, "too many commands are waiting"}, waiting);
  pending_.push_back(std::move(waiting));
}

void CommandQueue::send_next(const Match& match) {
  if (in_flight_ || pending_.empty() || Clock::now() < not_before_) return;
  protocol::request::Command command{.seq = seq_, .action = pending_.front().action, .match = match.code};
  if (pending_.front().queue) command.queue = true;
  if (!meant_for_tick_) meant_for_tick_ = match.state.tick;
  // A timer may have moved the match on meanwhile, and the command must not land in a later turn.
  if (outlived_link_) command.tick = meant_for_tick_;
  in_flight_ = true;
  exchange_.send(std::move(command), [this, restarts = restarts_](const Answer& answer) {
    if (restarts != restarts_) return;
    in_flight_ = false;
    answer.refusal ? refused(*answer.refusal) : accepted(answer.ok);
  });
}

void CommandQueue::accepted(const protocol::message::Ok& ok) {
  ++seq_;
  // Otherwise the same player used that `seq` from another connection, and this command has yet to run.
  if (!ok.duplicate || maybe_applied_) pop();
}

void CommandQueue::refused(const protocol::Error& error) {
  if (exchange_.link() != Link::connected) {
    maybe_applied_ = true;
    return;
  }
  const bool unknown = error.code() == protocol::code::unavailable;
  if (unknown || error.code() == protocol::code::rate_limited) {
    not_before_ = Clock::now() + retry_pause;
    if (unknown && !std::exchange(maybe_applied_, true) && listener_.on_delay) listener_.on_delay(error);
    return;
  }
  const Pending waiting = std::move(pending_.front());
  pop();
  tell(error, waiting);
}

void CommandQueue::pop() {
  pending_.pop_front();
  maybe_applied_ = outlived_link_ = false;
  meant_for_tick_.reset();
}

void CommandQueue::tell(const protocol::Error& error, const Pending& waiting) const {
  if (listener_.on_refusal) listener_.on_refusal(error, waiting.action);
}

}  // namespace fray::client::detail
