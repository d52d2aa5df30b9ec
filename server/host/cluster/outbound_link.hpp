#pragma once

#include <map>

#include "fray/host/cluster/link.hpp"

namespace fray::host::cluster {

class Membership;
class OutboundLink;

// One conversation with another node, with one open question at a time. An empty one has the number 0.
struct Channel {
  class Listener {
   public:
    virtual ~Listener() = default;

    virtual void hear(const Frame& frame) = 0;
    // The channel is gone. If a question was open, it may have been carried out only if it `was_sent`.
    virtual void lose(std::int64_t channel, bool was_sent) = 0;
  };

  explicit operator bool() const { return number != 0; }
  // Neither calls back from inside.
  void ask(Signal signal, const std::string& body) const;
  void close() const;

  std::weak_ptr<OutboundLink> link;
  // Unique among those of its loop.
  std::int64_t number = 0;
  std::string address;
};

// The calling end of a link, which carries all the channels from one loop to one node. The `Cluster` owns it.
class OutboundLink final : public Link {
 public:
  // Learns whether the link had been open.
  using Closed = std::function<void(bool was_open, const std::string& why)>;

  OutboundLink(Loop& loop, WirePointer wire, const Tokens& key, const Membership& membership, std::string address,
               Closed on_closed);

  // The listener is kept until the channel is closed or lost.
  void add(std::int64_t channel, std::shared_ptr<Channel::Listener> listener);

 private:
  friend struct Channel;

  struct User {
    std::shared_ptr<Channel::Listener> listener;
    // A question that has not been sent.
    std::optional<std::pair<Signal, std::string>> held;
    bool awaits_answer = false;
  };

  void ask(std::int64_t channel, Signal signal, const std::string& body);
  void remove(std::int64_t channel);

  void opened() override;
  void hear(const Frame& frame) override;
  void closed(const std::string& why) override;
  int silent_beats_allowed() const override;

  const Membership& membership_;
  std::string address_;
  Closed on_closed_;
  std::map<std::int64_t, User> users_;
  int open_questions_ = 0;
  bool was_open_ = false;
  // The other node is stopping. It is asked nothing more, and the link closes once it has answered.
  bool is_stopping_ = false;
};

}  // namespace fray::host::cluster
