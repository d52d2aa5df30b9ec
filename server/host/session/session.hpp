#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "fray/host/session/services.hpp"
#include "fray/host/session/session_state.hpp"
#include "fray/host/watch/watcher.hpp"
#include "fray/protocol/framing.hpp"

namespace fray::host {

class RequestRelay;

// One client's conversation, whatever carries it: who the player is, what they follow, and whether a request is open.
// It takes one request at a time, so answers keep their order. What each request does is in handlers.cpp.
//
// Its transport owns it. An open job, and the match that it follows, keep it alive too. It lives on one loop.
class Session : public Peer, public std::enable_shared_from_this<Session> {
 public:
  Session(const Services& services, Loop& loop, SharePointer share)
      : Session(services, loop, std::move(share), Role::direct) {}
  Session(const Services& services, Loop& loop, const std::string& address = {})
      : Session(services, loop, services.accounts.new_share(address)) {}
  ~Session() override;

  // For its transport.

  // Only while not `busy`.
  void receive(const protocol::LineSplitter::Line& line);
  bool busy() const { return !state_.is(SessionState::idle); }
  // The client is gone. Not from inside `send`.
  void end();

  // For matches.

  const Player* who() const final { return player_ ? &*player_ : nullptr; }
  void hear(const std::string& match, const SharedLines& lines) final;
  void hear_alone(const std::string& match, std::string lines) final;
  void answer(const Answer& answer) override;
  void displace(const std::string& match) final;
  void match_moved(const std::string& match) override;

  // For handlers.

  const Services& services() const { return services_; }
  // Empty before hello.
  const std::optional<Player>& player() const { return player_; }
  // Each is null if there is none. A session follows a match or watches a recording, never both.
  const Following* following() const { return std::get_if<Following>(&subject_); }
  const WatcherPointer* watcher() const { return std::get_if<WatcherPointer>(&subject_); }
  bool follows(const std::string& match) const { return following() != nullptr && following()->match == match; }

  void sign_in(Player player, bool presence, bool heartbeats);
  // After `sign_in`.
  void hear_of_turns(bool wanted);
  void watch(WatcherPointer watcher);
  // Also stops watching.
  void stop_following();
  // Returns false if the open request must wait for a permit. It is then handled again, from its start, once it has
  // one.
  bool take_permit(const std::string& id, std::string_view line);
  // Throws protocol::Error if the session or its address chats too fast.
  void admit_chat();
  // For a request to the followed match. Returns false if this node has that match, and so nothing was relayed.
  bool relay_to_owner();

  // For its relay.

  void open_request();
  // Carries out the open request on this node. Its answer comes to `answer`.
  void perform(PortableRequest request);
  // Sends the answer, and follows or leaves a match as it says. The request stays open.
  void deliver(const Answer& answer);
  // The same, and closes the request.
  void conclude(const Answer& answer);
  void pass_on(std::string_view lines) { send(lines); }

 protected:
  // A `remote` session acts for a client of another node. That node has applied the client's limits, and follows its
  // redirects.
  enum class Role : std::uint8_t { direct, remote };

  Session(const Services& services, Loop& loop, SharePointer share, Role role);

  virtual void send(std::string_view lines) = 0;
  // For lines that others are sent too, and that need not be copied.
  virtual void send_shared(const SharedLines& lines) { send(*lines); }
  // For lines that it may keep.
  virtual void send_own(std::string lines) { send(lines); }  // NOLINT(performance-unnecessary-value-param)
  // No longer busy. This may come from inside `receive`, or from inside a match.
  virtual void resume() = 0;
  // It is to be closed once its open request is answered.
  virtual bool is_dismissed() const { return false; }
  // After each hello that is accepted.
  virtual void greeted(bool /*wants_heartbeats*/) {}
  // Before each error that is sent.
  virtual void refused(const protocol::Error& /*error*/) {}
  // Whenever it starts to follow a match.
  virtual void follows_match_on(FairQueue& /*queue*/) {}
  // A newer connection has taken its seat.
  virtual void tell_displaced(const std::string& match);

 private:
  bool has_ended() const { return state_.is(SessionState::ending, SessionState::ended); }
  void got_permit();
  void follow(const Following& next);

  const Services& services_;
  Role role_;
  StateMachine<session_transitions> state_{SessionState::idle};
  std::optional<Player> player_;
  std::variant<std::monostate, Following, WatcherPointer> subject_;
  // Null unless it wants to hear of its player's turns.
  std::shared_ptr<const TurnNotices::Listener> turn_listener_;
  Allowance rate_;
  Allowance chat_rate_;
  // Whether the open request holds one of its address's permits.
  bool has_permit_ = false;
  // The open request, while it waits for a permit.
  std::unique_ptr<PortableRequest> postponed_;
  // Only for a direct session in a cluster.
  std::unique_ptr<RequestRelay> relay_;
};

}  // namespace fray::host
