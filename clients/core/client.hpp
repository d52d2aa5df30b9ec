#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "fray/client/intent.hpp"
#include "fray/protocol/address.hpp"
#include "fray/protocol/error.hpp"

namespace fray::client {

// Called from within the Client, which they must not call back.
struct Listener {
  // Before the event is applied, so that the match still holds what the event removes.
  std::function<void(const Match&, const protocol::Event&)> on_event;
  std::function<void(const protocol::Error&)> on_refusal;
};

// One player's session with a server, for one thread at a time. Any call may throw ConnectionError.
class Client {
 public:
  explicit Client(const protocol::Address& address);
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client();

  // These wait for the answer, and throw protocol::Error if it is a refusal.

  // Returns the token with which `resume` is the same player again.
  std::string hello(const std::string& name);
  void resume(const std::string& token);
  std::vector<protocol::ScenarioInfo> scenarios();
  // Returns the match's code.
  std::string create(const std::string& scenario, const std::optional<std::string>& seed = {});
  void join(const std::string& code);
  void spectate(const std::string& code);

  // These return at once. Commands are sent in order, each when the one before it has been answered.
  void command(protocol::Action action);
  void command(Intent intent);
  std::size_t unanswered_commands() const;

  // Takes in what has arrived, waiting up to `timeout` for the first message. Returns whether anything came.
  bool poll(std::chrono::milliseconds timeout = {});
  void listen(Listener listener);

  const protocol::Address& address() const;
  const Match& match() const;

 private:
  class Session;
  std::unique_ptr<Session> session_;
};

}  // namespace fray::client
