#include "fray/host/session/request_relay.hpp"

#include <utility>

#include "fray/host/session/session.hpp"

namespace fray::host::cluster {

void RequestRelay::begin(const std::string& id, std::string_view line) {
  request_.kind = PortableRequest::Kind::request;
  request_.id = id;
  request_.text = line;
  is_for_followed_ = false;
  search_ = {};
}

bool RequestRelay::carries() {
  is_for_followed_ = true;
  if (!is_detached_ && !home_) return false;
  session_.busy_ = true;
  request_waits_ = is_detached_;
  is_detached_ ? attach() : send(home_);
  return true;
}

void RequestRelay::match_moved() {
  close_if_unused(std::exchange(home_, {}));
  is_detached_ = true;
  attach_after({});
}

void RequestRelay::leave() {
  close_if_unused(std::exchange(home_, {}));
  is_detached_ = false;
}

void RequestRelay::hear(const Frame& frame) {
  if (frame.signal == Signal::answer && frame.channel == away_.number) {
    const Channel from = std::exchange(away_, {});
    FieldReader in(frame.body);
    take(read_answer(in), from);
    return close_if_unused(from);
  }
  if (frame.channel != home_.number) return;
  if (frame.signal == Signal::lines) session_.send(frame.body);
  if (frame.signal == Signal::displaced) session_.displace(std::string(session_.following().match));
  if (frame.signal == Signal::match_moved) match_moved();
}

void RequestRelay::lose(std::int64_t channel, bool was_sent) {
  if (channel == home_.number) match_moved();
  if (channel != away_.number) return;
  away_ = {};
  const Answer refusal = Job{nullptr, current().id}.refuse(owner_lost());
  // Only the client may repeat what may have been done.
  take(was_sent && !attachment_ ? refusal : with_redirect(refusal, Redirect{}));
}

void RequestRelay::take(const Answer& answer, const Channel& from) {
  // A match that let go of us, and was claimed by the same node again before our request came, thinks the seat taken.
  const bool was_missed = is_detached_ && is_for_followed_ && !attachment_ && answer.refusal &&
                          answer.refusal->code() == protocol::code::unauthorized;
  if ((answer.redirect || was_missed) && follow(answer.redirect ? *answer.redirect : Redirect{})) return;
  if (const auto intercept = std::exchange(intercept_, {}); intercept && intercept(answer)) return;
  settle(answer, from);
}

bool RequestRelay::follow(const Redirect& redirect) {
  if (redirect.remainder) {
    request_ = *redirect.remainder;
    is_for_followed_ = false;
    search_ = {};
  }
  if (redirect.intercept) intercept_ = redirect.intercept;
  const Time now = session_.loop().now();
  // Such a request is good only where the session is attached.
  const bool is_tied = is_for_followed_ && !attachment_;
  if (is_tied && is_detached_) return !search_.is_over(cluster_.membership(), now) && carries();

  const OwnerSearch::Next next = search_.after(is_tied ? store::Node{} : redirect.node, cluster_.membership(), now);
  if (next == OwnerSearch::Next::wait) {
    session_.loop().at(now + search_.pause(), [this, kept = session_.shared_from_this()] { kept->perform(current()); });
  } else if (next == OwnerSearch::Next::ask_there) {
    // A second guest on that node would take the seat from the first.
    const bool is_home = home_ && home_.address == redirect.node.address;
    send(is_home ? home_ : cluster_.open(redirect.node.address, {session_.shared_from_this(), this}));
  }
  return next != OwnerSearch::Next::give_up;
}

void RequestRelay::settle(const Answer& answer, const Channel& from) {
  if (answer.then == Answer::Then::follow) {
    const Channel former = std::exchange(home_, {});
    if (!session_.follows(answer.following.match)) session_.stop_following();
    home_ = from;
    is_detached_ = false;
    close_if_unused(former);
  }
  if (answer.then == Answer::Then::unfollow) leave();
  const bool was_attachment = std::exchange(attachment_, {}).has_value();
  if (is_detached_ && !was_attachment) attach_after({});
  if (!was_attachment) return session_.conclude(answer);

  const bool request_waits = std::exchange(request_waits_, false);
  if (answer.refusal) {
    if (answer.refusal->code() == protocol::code::unavailable) attach_after(host::limits::retry_pause);
    return session_.conclude(request_waits ? Job{nullptr, request_.id}.refuse(*answer.refusal) : Answer{});
  }
  if (!request_waits) return session_.conclude(answer);
  session_.take_in(answer);
  session_.perform(request_);
}

void RequestRelay::send(Channel channel) {
  away_ = std::move(channel);
  FieldWriter out;
  write(out, Sender{*session_.player(), session_.address(), session_.wants_presence()});
  write(out, current());
  away_.ask(Signal::request, out.body());
  cluster_.count_relayed();
}

void RequestRelay::attach() {
  attachment_ = PortableRequest{.kind = PortableRequest::Kind::attach, .following = session_.following()};
  session_.perform(*attachment_);
}

// If the session is busy by then, `settle` comes here again.
void RequestRelay::attach_after(Duration pause) {
  Loop& loop = session_.loop();
  loop.at(loop.now() + pause, [this, weak = session_.weak_from_this(), timer = ++attach_timers_] {
    const auto kept = weak.lock();
    if (!kept || timer != attach_timers_ || !is_detached_ || kept->busy() || cluster_.is_leaving()) return;
    search_ = {};
    attach();
  });
}

void RequestRelay::close_if_unused(const Channel& channel) const {
  if (channel.number != home_.number && channel.number != away_.number) channel.close();
}

}  // namespace fray::host::cluster
