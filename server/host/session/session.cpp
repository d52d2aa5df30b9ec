#include "fray/host/session/session.hpp"

#include <fmt/core.h>

#include "fray/content/problems.hpp"
#include "fray/host/match/lines.hpp"
#include "fray/host/session/request_relay.hpp"

namespace fray::host {

using protocol::Error;
namespace code = protocol::code;
namespace request = protocol::request;

namespace {

template <class... Kinds>
bool is_one_of(const protocol::Request& request) {
  return (std::holds_alternative<Kinds>(request) || ...);
}

// These wait in queues that all addresses share, the store's and the matchmaker's, and take memory before it is
// counted.
bool needs_slot(const protocol::Received& received) {
  const auto* asked = std::get_if<protocol::Request>(&received.content);
  return asked != nullptr &&
         is_one_of<request::Matches, request::Create, request::Join, request::QuickMatch, request::Spectate,
                   request::Rematch, request::Recording, request::Watch, request::Fork>(*asked);
}

// Those that can be repeated without end. A new match has a check of its own, and giving up is always allowed.
bool may_store(const protocol::Request& request) {
  return is_one_of<request::Command, request::Join, request::ChooseClass>(request);
}

}  // namespace

Session::Session(Host& host, Loop& loop, SharePointer share) : Peer(loop, std::move(share)), host_(host) {
  if (host.cluster() != nullptr) relay_ = std::make_unique<cluster::RequestRelay>(*this, *host.cluster());
}

Session::~Session() = default;

void Session::receive(const protocol::LineSplitter::Line& line) {
  if (line.too_long) {
    return send(error_line(
        "", Error(code::too_large, fmt::format("a line holds at most {} bytes", protocol::longest_request_bytes))));
  }
  const protocol::Received received = protocol::parse_request(line.text);
  if (!rate_.take(loop().now())) {
    const std::string message = fmt::format("more than {} requests a second", host_.settings().requests_per_second);
    return send(error_line(received.id, Error(code::rate_limited, message)));
  }
  if (relay_) relay_->begin(received.id, line.text);
  if (player_ && needs_slot(received) && !take_slot(received.id, line.text)) return;
  if (const std::optional<Error> refusal = take(received)) conclude({error_line(received.id, *refusal)});
}

bool Session::take_slot(const std::string& id, std::string_view line) {
  const auto go_on = [this, request = PortableRequest{PortableRequest::Kind::request, id, std::string(line)}] {
    has_slot_ = true;
    if (!ended_ && !is_dismissed()) return perform(request);
    conclude({error_line(request.id, Error(code::unavailable, "the connection is closing, and that was not done"))});
  };
  has_slot_ = account().take_slot([&slots = account(), weak = weak_from_this(), go_on] {
    const auto self = weak.lock();
    if (!self) return slots.give_back_slot();
    self->loop().post([self, go_on] { go_on(); });
  });
  if (!has_slot_) busy_ = true;
  return has_slot_;
}

std::optional<Error> Session::take(const protocol::Received& received) {
  try {
    if (const auto* error = std::get_if<Error>(&received.content)) throw Error(*error);
    const auto& request = std::get<protocol::Request>(received.content);
    if (!player_ && !std::holds_alternative<request::Hello>(request))
      throw Error(code::unauthorized, "say hello first");
    if (may_store(request)) account().check_storing(Need::going_on, loop().now());
    std::visit([&](const auto& which) { handle(received.id, which); }, request);
    return {};
  } catch (const Error& error) {
    return error;
  } catch (const content::InvalidPack& setup) {
    return Error(code::bad_request, setup.what());
  }
}

void Session::end() {
  ended_ = true;
  stop_following();
}

void Session::hear(const std::string& match, const SharedLines& lines) {
  if (follows(match)) send_shared(lines);
}

void Session::answer(const Answer& answer) { relay_ ? relay_->take(answer) : conclude(answer); }

void Session::conclude(const Answer& answer) {
  if (std::exchange(has_slot_, false)) account().give_back_slot();
  take_in(answer);
  if (ended_) return;
  busy_ = false;
  resume();
}

void Session::take_in(const Answer& answer) {
  if (answer.then == Answer::Then::follow) {
    if (following_ && following_->match != answer.following.match) stop_following();
    following_ = answer.following;
    watcher_.reset();
    // A courier's channels belong to one loop.
    if (!relay_) follows_match_on(host_.queue_of(following_->match));
  }
  if (answer.then == Answer::Then::unfollow) following_.reset();
  ended_ ? stop_following() : send(answer.lines);
}

void Session::displace(const std::string& match) {
  if (!follows(match)) return;
  following_.reset();
  if (relay_) relay_->leave();
  send(displaced_line(match));
}

void Session::handle(const std::string& id, const request::Hello& hello) {
  Welcome welcome = host_.admission().admit(hello, account(), loop().now());
  if (player_ && player_->id != welcome.player.id) stop_following();
  player_ = std::move(welcome.player);
  want_presence(hello.presence.value_or(false));
  const bool heartbeats = hello.heartbeat.value_or(false);
  send(ok_line(id, [&](JsonWriter& out) {
    out.field("protocol", protocol::version);
    out.field("player", player_->id);
    out.field("token", welcome.token);
    if (heartbeats) out.field("heartbeat_ms", host_.settings().heartbeat.count());
  }));
  greeted(heartbeats);
}

void Session::handle(const std::string& id, const request::Ping& /*ping*/) { send(ok_line(id)); }

void Session::stop_following() {
  if (following_) host_.leave(following_->match, shared_from_this());
  if (relay_) relay_->leave();
  following_.reset();
  watcher_.reset();
}

}  // namespace fray::host
