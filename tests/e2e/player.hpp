#pragma once

#include "fray/client/connection.hpp"
#include "fray/kit/caller.hpp"
#include "fray/kit/process.hpp"

namespace fray {

using kit::json;
namespace action = kit::action;

// A client on a real TCP connection. Its calls throw client::ConnectionError once the server has closed it.
class Player : public kit::Caller {
 public:
  explicit Player(const kit::Server& server) : connection(protocol::parse_address(server.address())) {}
  Player(const kit::Server& server, const std::string& name) : Player(server) { hello(name); }

  void send_line(const std::string& line) override { connection.send(line + '\n'); }
  std::optional<std::string> next_line() override { return connection.receive(std::chrono::seconds(60)); }

  client::Connection connection;
};

}  // namespace fray
