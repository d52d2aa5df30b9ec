#pragma once

#include <deque>
#include <map>

#include "fray/client/detail/channel.hpp"
#include "fray/protocol/link_messages.hpp"

namespace fray::client::detail {

// Pairs requests with their answers. When the link breaks, it says hello on a new one and returns to the match.
class Exchange {
 public:
  using Done = std::function<void(const Answer&)>;

  // Whoever keeps the match.
  class Follower {
   public:
    virtual ~Follower() = default;

    virtual void take(protocol::message::Snapshot& snapshot) = 0;
    virtual void take(protocol::message::Update& update) = 0;
    virtual void take(const protocol::Notice& notice) = 0;
    // The request that returns to the match, if there is one.
    virtual std::optional<protocol::Request> rejoin_request() const = 0;
    virtual void rejoined(const Answer& answer) = 0;
  };

  Exchange(const protocol::Address& address, Options options, const Listener& listener, Follower& follower);

  // While reconnecting, the request waits.
  void send(protocol::Request request, Done done);
  // Takes one message, or one step towards a new link. Returns false if there was none by the deadline.
  bool step(Clock::time_point deadline);
  // Answers every open request with `unavailable`. Throws if that is the end.
  void break_link(const ConnectionError& cause);

  Link link() const { return link_; }
  const Channel& channel() const { return channel_; }

 private:
  void send_now(const protocol::Request& request, Done done);
  void say_hello(protocol::request::Hello hello, Done done);
  void take_in(const std::string& line);
  void take_bye(const protocol::message::Bye& bye);
  void deliver(std::optional<std::int64_t> id, const Answer& answer);
  void greet_again();
  void greeted_again(const Answer& answer);
  bool must_try_again(const Answer& answer);
  void reconnected();
  [[noreturn]] void give_up(const ConnectionError& cause);
  void fail_open_requests(const ConnectionError& cause);
  void set_link(Link link);

  Options options_;
  const Listener& listener_;
  Follower& follower_;
  Channel channel_;
  Link link_ = Link::connected;
  std::map<std::int64_t, Done> open_;
  std::deque<std::pair<protocol::Request, Done>> unsent_;
  // The one that makes this client the same player again.
  std::optional<protocol::request::Hello> hello_;
  Clock::time_point give_up_at_;
  std::optional<ConnectionError> end_;
};

}  // namespace fray::client::detail
