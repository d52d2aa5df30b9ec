#include "fray/host/session/request_relay.hpp"

#include <utility>

#include "fray/host/base/invariants.hpp"
#include "fray/host/base/limits.hpp"
#include "fray/host/session/session.hpp"

namespace fray::host {

void RequestRelay::begin(const std::string& id, std::string_view line) {
  require(!attachment_ && !request_channel_ && !intercept_, "a relay is done with one request before the next");
  request_.kind = PortableRequest::Kind::line;
  request_.id = id;
  request_.text = line;
  is_for_followed_ = false;
  search_ = {};
}

bool RequestRelay::relay_to_owner() {
  is_for_followed_ = true;
  if (is_detached_) {
    attach(/*is_awaited=*/true);
    return true;
  }
  if (!followed_channel_) return false;
  send(followed_channel_);
  return true;
}

void RequestRelay::match_moved() {
  close_if_unused(std::exchange(followed_channel_, {}));
  is_detached_ = true;
  attach_after({});
}

void RequestRelay::leave() {
  close_if_unused(std::exchange(followed_channel_, {}));
  is_detached_ = false;
}

void RequestRelay::hear(const cluster::Frame& frame) {
  using cluster::Signal;
  if (frame.signal == Signal::answer && frame.channel == request_channel_.number) {
    const cluster::Channel from = std::exchange(request_channel_, {});
    cluster::FieldReader in(frame.body);
    take(read_answer(in), from);
    return close_if_unused(from);
  }
  if (frame.channel != followed_channel_.number) return;
  require(session_.following() != nullptr, "only a session that follows a match has a channel to its owner");
  if (frame.signal == Signal::lines) session_.pass_on(frame.body);
  if (frame.signal == Signal::displaced) session_.displace(std::string(session_.following()->match));
  if (frame.signal == Signal::match_moved) match_moved();
}

void RequestRelay::lose(std::int64_t channel, bool was_sent) {
  if (channel == followed_channel_.number) match_moved();
  if (channel != request_channel_.number) return;
  request_channel_ = {};
  const Answer refusal = refusal_of(current().id, cluster::owner_lost());
  // A request that was sent may have been carried out, so only the client may repeat it.
  if (was_sent && !attachment_) return take(refusal);
  take(with_redirect(refusal, Redirect{}));
}

void RequestRelay::take(const Answer& answer, const cluster::Channel& from) {
  require(session_.busy() && !request_channel_, "a relay gets one answer to each question");
  if (answer.redirect && follow(*answer.redirect)) return;
  // The match may have left its node and come back to it before the request arrived. It then no longer knows this
  // session, and refuses it as if another had its seat. Attaching again mends that.
  const bool was_forgotten = !answer.redirect && is_detached_ && is_for_followed_ && !attachment_ && answer.refusal &&
                             answer.refusal->code() == protocol::code::unauthorized;
  if (was_forgotten && follow({})) return;
  if (const auto intercept = std::exchange(intercept_, {}); intercept && intercept(answer)) return;
  settle(answer, from);
}

bool RequestRelay::follow(const Redirect& redirect) {
  using Next = cluster::OwnerSearch::Next;
  if (redirect.remainder) {
    request_ = *redirect.remainder;
    is_for_followed_ = false;
    search_ = {};
  }
  if (redirect.intercept) intercept_ = redirect.intercept;

  const Time now = session_.loop().now();
  // A request for the followed match is good only on the node where the session is attached.
  const bool needs_attachment = is_for_followed_ && !attachment_;
  if (needs_attachment && is_detached_) return !search_.is_over(cluster_.membership(), now) && relay_to_owner();

  const Next next = search_.after(needs_attachment ? store::Node{} : redirect.node, cluster_.membership(), now);
  if (next == Next::wait) {
    session_.loop().at(now + search_.pause(), [this, kept = session_.shared_from_this()] { kept->perform(current()); });
  } else if (next == Next::ask_there && followed_channel_ && followed_channel_.address == redirect.node.address) {
    // A second channel would get a second remote session, which would take the seat from the first.
    send(followed_channel_);
  } else if (next == Next::ask_there) {
    send(cluster_.open(redirect.node.address, {session_.shared_from_this(), this}));
  }
  return next != Next::give_up;
}

void RequestRelay::settle(const Answer& answer, const cluster::Channel& from) {
  if (answer.then == Answer::Then::follow) {
    const cluster::Channel former = std::exchange(followed_channel_, {});
    if (!session_.follows(answer.following.match)) session_.stop_following();
    followed_channel_ = from;
    is_detached_ = false;
    close_if_unused(former);
  }
  if (answer.then == Answer::Then::unfollow) leave();
  if (attachment_) return finish_attaching(answer);
  if (is_detached_) attach_after({});
  session_.conclude(answer);
}

void RequestRelay::finish_attaching(const Answer& answer) {
  const bool is_awaited = std::exchange(attachment_, {})->is_awaited;
  if (answer.refusal) {
    if (answer.refusal->code() == protocol::code::unavailable) attach_after(limits::retry_pause);
    // A client that has asked nothing is told nothing.
    return session_.conclude(is_awaited ? refusal_of(request_.id, *answer.refusal) : Answer{});
  }
  if (!is_awaited) return session_.conclude(answer);
  session_.deliver(answer);
  session_.perform(request_);
}

void RequestRelay::send(cluster::Channel channel) {
  require(session_.busy() && !request_channel_, "a relay asks one node at a time, for an open request");
  request_channel_ = std::move(channel);
  cluster::FieldWriter out;
  write(out, cluster::Sender{*session_.player(), session_.address(), session_.wants_presence(), session_.omissions()},
        current());
  request_channel_.ask(cluster::Signal::request, out.body());
  cluster_.count_relayed();
}

void RequestRelay::attach(bool is_awaited) {
  require(is_detached_ && !attachment_ && session_.following() != nullptr, "only a detached follower attaches, once");
  attachment_ = Attachment{{.kind = PortableRequest::Kind::attach, .following = *session_.following()}, is_awaited};
  session_.perform(attachment_->request);
}

// If the session is busy by then, `settle` sets another timer.
void RequestRelay::attach_after(Duration pause) {
  Loop& loop = session_.loop();
  loop.at(loop.now() + pause, [this, weak = session_.weak_from_this(), timer = ++attach_timers_] {
    const auto kept = weak.lock();
    if (!kept || timer != attach_timers_ || !is_detached_ || kept->busy() || cluster_.is_leaving()) return;
    search_ = {};
    kept->open_request();
    attach(/*is_awaited=*/false);
  });
}

void RequestRelay::close_if_unused(const cluster::Channel& channel) const {
  if (channel.number != followed_channel_.number && channel.number != request_channel_.number) channel.close();
}

}  // namespace fray::host
