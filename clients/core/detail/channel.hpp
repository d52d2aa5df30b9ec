#pragma once

#include <random>

#include "fray/client/client.hpp"
#include "fray/client/connection.hpp"

namespace fray::client::detail {

using Clock = std::chrono::steady_clock;

// Before a request that the server could not take is sent again.
inline constexpr std::chrono::milliseconds retry_pause{100};

// Carries requests and lines over one connection after another, and finds a dead one by its silence.
class Channel {
 public:
  Channel(const protocol::Address& address, const std::string& ca_file);

  // Returns the id that the answer will carry. A failure shows in `receive`, after the lines that came before it.
  std::int64_t send(const protocol::Request& request);
  // Throws ConnectionError.
  std::optional<std::string> receive(Clock::time_point deadline);
  void expect_heartbeats(std::chrono::milliseconds interval) { heartbeat_ = interval; }

  bool is_open() const { return open_; }
  // The next attempt comes after a pause, which grows until `forget_failures`.
  void hang_up();
  void forget_failures() { pause_ = {}; }
  // Returns whether it is open by the deadline. Throws ConnectionError if this attempt fails.
  bool redial(Clock::time_point deadline);

  const protocol::Address& address() const { return address_; }
  // "The server at HOST:PORT `fault`."
  ConnectionError failure(std::string_view fault) const;

 private:
  protocol::Address address_;
  std::string ca_file_;
  std::optional<Connection> connection_;
  bool open_ = true;
  std::optional<ConnectionError> send_failure_;
  std::int64_t last_id_ = 0;
  // Zero if the server sends none.
  std::chrono::milliseconds heartbeat_{};
  Clock::time_point last_sent_;
  std::chrono::milliseconds pause_{};
  Clock::time_point next_dial_;
  std::minstd_rand jitter_{std::random_device{}()};
};

}  // namespace fray::client::detail
