#pragma once

#include "fray/host/host.hpp"
#include "fray/host/rate_limiter.hpp"
#include "fray/protocol/framing.hpp"
#include "fray/protocol/requests.hpp"

namespace fray::host {

// One client's conversation, whatever carries it. It takes one request at a time, so answers keep their order.
// It lives on one loop.
class Session : public Peer, public std::enable_shared_from_this<Session> {
 public:
  // Quotas count by `address`.
  Session(Host& host, Loop& loop, std::string address = {});

  // Only while not `busy`.
  void receive(const protocol::LineSplitter::Line& line);
  bool busy() const { return busy_; }
  // Empty before hello.
  const std::optional<Player>& player() const { return player_; }
  // The link is gone. Not from inside `send`.
  void end();

  void hear(const std::string& match, std::string_view lines) final;
  void answer(const Answer& answer) final;

 protected:
  virtual void send(std::string_view lines) = 0;
  // No longer busy. This may come from inside `receive`, or from inside a match.
  virtual void resume() = 0;
  // After each hello that is accepted.
  virtual void greeted(bool /*wants_heartbeats*/) {}

 private:
  void handle(const std::string& id, const protocol::request::Hello& hello);
  void handle(const std::string& id, const protocol::request::Ping& ping);
  void handle(const std::string& id, const protocol::request::Scenarios& scenarios);
  void handle(const std::string& id, const protocol::request::Create& create);
  void handle(const std::string& id, const protocol::request::Join& join);
  void handle(const std::string& id, const protocol::request::Spectate& spectate);
  void handle(const std::string& id, const protocol::request::View& view);
  void handle(const std::string& id, const protocol::request::Command& command);

  Job open_job(const std::string& id, decltype(Job::run) run);
  const Following& following() const;
  void stop_following();

  Host& host_;
  std::string address_;
  RateLimiter rate_;
  std::optional<Player> player_;
  std::optional<Following> following_;
  bool busy_ = false;
  bool ended_ = false;
};

}  // namespace fray::host
