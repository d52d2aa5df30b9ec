#pragma once

#include "fray/client/connection.hpp"
#include "fray/protocol/messages.hpp"
#include "fray/protocol/requests.hpp"

namespace fray::client::detail {

using Clock = std::chrono::steady_clock;

// Before a request that the server could not take is sent again.
inline constexpr std::chrono::milliseconds retry_pause{100};

// A connection that carries requests and messages in place of lines.
class Channel {
 public:
  explicit Channel(const protocol::Address& address) : address_(address), connection_(address) {}

  // Returns the id that the answer will carry.
  std::int64_t send(const protocol::Request& request);
  // Skips messages of unknown types.
  std::optional<protocol::Message> receive(Clock::time_point deadline);

  const protocol::Address& address() const { return address_; }
  // "The server at HOST:PORT `fault`."
  ConnectionError failure(std::string_view fault) const;

 private:
  protocol::Address address_;
  Connection connection_;
  std::int64_t last_id_ = 0;
};

}  // namespace fray::client::detail
