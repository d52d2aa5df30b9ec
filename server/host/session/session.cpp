#include "fray/host/session/session.hpp"

#include <fmt/core.h>

#include "fray/host/base/limits.hpp"
#include "fray/host/match/lines.hpp"
#include "fray/host/session/handlers.hpp"
#include "fray/host/session/portable_requests.hpp"
#include "fray/host/session/request_relay.hpp"

namespace fray::host {
namespace {

using protocol::Error;
namespace code = protocol::code;

}  // namespace

Session::Session(const Services& services, Loop& loop, SharePointer share, Role role)
    : Peer(loop, std::move(share)),
      services_(services),
      role_(role),
      rate_(Allowance::per_second(services.requests_per_second)),
      chat_rate_(Allowance::per_second(services.requests_per_second == 0 ? 0 : limits::chats_per_second)) {
  if (services.cluster != nullptr && role == Role::direct) {
    relay_ = std::make_unique<RequestRelay>(*this, *services.cluster);
  }
}

Session::~Session() = default;

void Session::receive(const protocol::LineSplitter::Line& line) {
  open_request();
  if (line.too_long) {
    const std::string message = fmt::format("a line holds at most {} bytes", protocol::longest_request_bytes);
    return conclude(refusal_of("", Error(code::too_large, message)));
  }
  const protocol::Received received = protocol::parse_request(line.text);
  if (!rate_.take(loop().now())) {
    const std::string message = fmt::format("more than {} requests a second", services_.requests_per_second);
    return conclude(refusal_of(received.id, Error(code::rate_limited, message)));
  }
  if (relay_) relay_->begin(received.id, line.text);
  if (const Handled at_once = route(*this, received, line.text)) conclude(*at_once);
}

void Session::end() {
  if (has_ended()) return;
  state_.become(busy() ? SessionState::ending : SessionState::ended);
  note_gone();
  turn_listener_.reset();
  stop_following();
}

void Session::hear(const std::string& match, const SharedLines& lines) {
  if (follows(match)) send_shared(lines);
}

void Session::hear_alone(const std::string& match, std::string lines) {
  if (follows(match)) send_own(std::move(lines));
}

void Session::answer(const Answer& answer) {
  if (relay_) return relay_->take(answer);
  conclude(answer);
}

void Session::displace(const std::string& match) {
  if (!follows(match)) return;
  subject_ = {};
  if (relay_) relay_->leave();
  tell_displaced(match);
}

void Session::tell_displaced(const std::string& match) { send(displaced_line(match)); }

void Session::match_moved(const std::string& match) {
  if (relay_ && follows(match)) relay_->match_moved();
}

void Session::sign_in(Player player, bool presence, bool heartbeats) {
  if (player_ && player_->id != player.id) stop_following();
  player_ = std::move(player);
  want_presence(presence);
  greeted(heartbeats);
}

void Session::hear_of_turns(bool wanted) {
  turn_listener_.reset();
  if (!wanted) return;
  const auto tell = [weak = weak_from_this(), id = player_->id](const std::string& match, const std::string& line) {
    std::shared_ptr<Session> kept = weak.lock();
    if (!kept) return;
    // The task takes the pointer, so that the session cannot end on this thread.
    Loop& own_loop = kept->loop();
    own_loop.post([self = std::move(kept), id, match, line] {
      if (self->turn_listener_ && self->player_->id == id && !self->follows(match)) self->send(line);
    });
  };
  turn_listener_ = std::make_shared<const TurnNotices::Listener>(tell);
  services_.notices.listen(player_->id, turn_listener_);
}

void Session::watch(WatcherPointer watcher) {
  stop_following();
  subject_ = std::move(watcher);
}

void Session::stop_following() {
  if (following() != nullptr) services_.matches.leave(following()->match, shared_from_this());
  if (relay_) relay_->leave();
  subject_ = {};
}

bool Session::take_permit(const std::string& id, std::string_view line) {
  if (has_permit_ || role_ == Role::remote) return true;
  has_permit_ = account().take_permit();
  if (has_permit_) return true;
  state_.become(SessionState::awaiting_permit);
  postponed_ = std::make_unique<PortableRequest>(PortableRequest{.id = id, .text = std::string(line)});
  account().await_permit([weak = weak_from_this()] {
    const auto self = weak.lock();
    if (self) self->loop().post([self] { self->got_permit(); });
    return self != nullptr;
  });
  return false;
}

void Session::got_permit() {
  has_permit_ = true;
  const std::unique_ptr<PortableRequest> request = std::move(postponed_);
  if (!has_ended()) state_.become(SessionState::working);
  if (!has_ended() && !is_dismissed()) return perform(std::move(*request));
  conclude(refusal_of(request->id, Error(code::unavailable, "the connection is closing, and that was not done")));
}

void Session::admit_chat() {
  if (role_ == Role::direct && !chat_rate_.take(loop().now())) {
    throw Error(code::rate_limited, fmt::format("more than {} lines of chat a second", limits::chats_per_second));
  }
  account().admit_chat(loop().now());
}

bool Session::relay_to_owner() { return relay_ && relay_->relay_to_owner(); }

void Session::open_request() {
  require(!busy(), "a session takes one request at a time");
  state_.become(SessionState::working);
}

void Session::perform(PortableRequest request) {
  require(state_.is(SessionState::working, SessionState::ending), "only an open request is performed");
  if (const Handled at_once = carry_out(*this, std::move(request))) answer(*at_once);
}

void Session::deliver(const Answer& answer) {
  if (answer.then == Answer::Then::follow) follow(answer.following);
  if (answer.then == Answer::Then::unfollow && following() != nullptr) subject_ = {};
  if (has_ended()) return stop_following();
  if (answer.refusal) refused(*answer.refusal);
  send(answer.lines);
}

void Session::conclude(const Answer& answer) {
  require(state_.is(SessionState::working, SessionState::ending), "only an open request is answered");
  if (std::exchange(has_permit_, false)) account().give_back_permit();
  deliver(answer);
  if (has_ended()) return state_.become(SessionState::ended);
  state_.become(SessionState::idle);
  resume();
}

void Session::follow(const Following& next) {
  if (following() != nullptr && !follows(next.match)) stop_following();
  subject_ = next;
  // A relay's channels belong to one loop, so in a cluster a session stays where it is.
  if (!relay_) follows_match_on(services_.matches.queue_of(next.match));
}

}  // namespace fray::host
