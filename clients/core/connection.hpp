#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "fray/protocol/address.hpp"

namespace fray::client {

// `what()` is one sentence for the player.
class ConnectionError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A link to a server, for one thread at a time. Every call throws ConnectionError when there is no link.
class Connection {
 public:
  explicit Connection(const protocol::Address& address);
  Connection(Connection&& other) noexcept;
  Connection& operator=(Connection&& other) noexcept;
  ~Connection();

  void send(std::string_view bytes);

  // One line, without its end; empty if none came in time. Lines that came before the link closed are still given.
  std::optional<std::string> receive(std::chrono::milliseconds timeout);

 private:
  class Link;
  std::unique_ptr<Link> link_;
};

}  // namespace fray::client
