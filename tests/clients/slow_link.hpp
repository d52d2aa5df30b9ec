#pragma once

#include <mutex>
#include <thread>
#include <utility>

#include "fray/client/connection.hpp"
#include "mock_server.hpp"

namespace fray::client {

// Stands between one client and a server. While it is held, what the client sends waits for `pass`, so a test can
// count round trips where a real delay would have it measure time.
class SlowLink {
 public:
  explicit SlowLink(const std::string& server)
      : far_(protocol::parse_address(server)), thread_([this](const std::stop_token& stop) { relay(stop); }) {}

  std::string address() const { return "127.0.0.1:" + std::to_string(near_.address().port); }

  void hold() {
    const std::scoped_lock lock(mutex_);
    is_held_ = true;
  }

  // The lines that have come from the client and wait.
  std::vector<std::string> waiting() {
    const std::scoped_lock lock(mutex_);
    take_requests();
    return waiting_;
  }

  // Lets those through, but no later ones.
  void pass() {
    const std::scoped_lock lock(mutex_);
    take_requests();
    send_waiting();
  }

 private:
  void take_requests() {
    while (near_.has_news()) waiting_.push_back(near_.hear_line());
  }

  void send_waiting() {
    for (const std::string& line : std::exchange(waiting_, {})) far_.send(line + '\n');
  }

  void relay(const std::stop_token& stop) {
    try {
      while (!stop.stop_requested()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        const std::scoped_lock lock(mutex_);
        take_requests();
        if (!is_held_) send_waiting();
        while (const auto line = far_.receive({})) near_.say(*line);
      }
    } catch (const std::runtime_error&) {
      // One side has gone, and with it the link.
      return;
    }
  }

  MockServer near_;
  Connection far_;
  std::mutex mutex_;
  bool is_held_ = false;
  std::vector<std::string> waiting_;
  std::jthread thread_;
};

}  // namespace fray::client
