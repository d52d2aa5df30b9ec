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
  // Waits for the link. With TLS, the server's certificate must name the host, and come from an authority in `ca_file`
  // or, without that, from one that the system trusts.
  explicit Connection(const protocol::Address& address, const std::string& ca_file = {});
  // Does not wait. Call `await_open` until it is true.
  static Connection dial(const protocol::Address& address, const std::string& ca_file = {});

  Connection(Connection&& other) noexcept;
  Connection& operator=(Connection&& other) noexcept;
  ~Connection();

  bool await_open(std::chrono::milliseconds timeout);

  void send(std::string_view bytes);

  // One line, without its end; empty if none came in time. Lines that came before the link closed are still given.
  std::optional<std::string> receive(std::chrono::milliseconds timeout);
  // When bytes last came, even if they are only part of a line.
  std::chrono::steady_clock::time_point last_heard() const;

 private:
  class Link;
  explicit Connection(std::unique_ptr<Link> link);

  std::unique_ptr<Link> link_;
};

}  // namespace fray::client
