#include "fray/client/detail/channel.hpp"

#include <thread>

#include "fray/protocol/link.hpp"
#include "fray/support/text.hpp"

namespace fray::client::detail {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds shortest_pause{100};
constexpr milliseconds longest_pause{5000};

milliseconds until(Clock::time_point deadline) { return std::chrono::ceil<milliseconds>(deadline - Clock::now()); }

}  // namespace

Channel::Channel(const protocol::Address& address, const std::string& ca_file)
    : address_(address), ca_file_(ca_file), connection_(std::in_place, address, ca_file) {}

std::int64_t Channel::send(const protocol::Request& request) {
  ++last_id_;
  last_sent_ = Clock::now();
  try {
    if (!send_failure_) connection_->send(protocol::write_request(request, last_id_));
  } catch (const ConnectionError& failure) {
    send_failure_ = failure;
  }
  return last_id_;
}

std::optional<std::string> Channel::receive(Clock::time_point deadline) {
  const bool beats = heartbeat_ > milliseconds::zero();
  for (;;) {
    if (beats && Clock::now() >= last_sent_ + heartbeat_) send(protocol::request::Ping{});
    const Clock::time_point wake = beats ? std::min(deadline, last_sent_ + heartbeat_) : deadline;
    if (auto line = connection_->receive(send_failure_ ? milliseconds::zero() : until(wake))) return line;
    if (send_failure_) throw ConnectionError(*send_failure_);
    if (beats && Clock::now() > connection_->last_heard() + protocol::heartbeats_missed * heartbeat_) {
      throw failure("has gone silent");
    }
    if (Clock::now() >= deadline) return {};
  }
}

void Channel::hang_up() {
  connection_.reset();
  open_ = false;
  send_failure_.reset();
  pause_ = std::clamp(2 * pause_, shortest_pause, longest_pause);
  // Or all the clients of a server that restarts would come back at the same moment.
  next_dial_ = Clock::now() + pause_ / 2 + milliseconds(jitter_() % (pause_.count() / 2));
}

bool Channel::redial(Clock::time_point deadline) {
  if (!connection_) {
    std::this_thread::sleep_until(std::min(deadline, next_dial_));
    if (Clock::now() < next_dial_) return false;
    connection_ = Connection::dial(address_, ca_file_);
  }
  open_ = connection_->await_open(until(deadline));
  return open_;
}

ConnectionError Channel::failure(std::string_view fault) const {
  return ConnectionError("The server at " + printable(address_.text()) + ' ' + std::string(fault) + '.');
}

}  // namespace fray::client::detail
