#include "fray/client/detail/exchange.hpp"

#include <algorithm>
#include <utility>

#include "fray/client/detail/deadline.hpp"
#include "fray/protocol/link.hpp"
#include "fray/support/text.hpp"

namespace fray::client::detail {

namespace code = protocol::code;
namespace message = protocol::message;
using protocol::request::Hello;

// Keeps the deadlines that are reckoned from it within the clock's range.
constexpr std::chrono::milliseconds longest_heartbeat = std::chrono::hours(24);

Exchange::Exchange(const protocol::Address& address, Options options, const Listener& listener, Follower& follower)
    : options_(std::move(options)), listener_(listener), follower_(follower), channel_(address, options_.ca_file) {}

void Exchange::send(protocol::Request request, Done done) {
  if (end_) throw ConnectionError(*end_);
  if (link_ != Link::connected) {
    unsent_.emplace_back(std::move(request), std::move(done));
  } else if (auto* hello = std::get_if<Hello>(&request)) {
    say_hello(std::move(*hello), std::move(done));
  } else {
    send_now(request, std::move(done));
  }
}

bool Exchange::step(Clock::time_point deadline) {
  if (end_) throw ConnectionError(*end_);
  std::optional<std::string> line;
  try {
    if (!channel_.is_open()) {
      if (!channel_.redial(deadline)) return false;
      greet_again();
    }
    line = channel_.receive(deadline);
  } catch (const ConnectionError& cause) {
    break_link(cause);
    return true;
  }
  if (line) take_in(*line);
  return line.has_value();
}

void Exchange::break_link(const ConnectionError& cause) {
  if (link_ == Link::connected) give_up_at_ = deadline_after(options_.reconnect_for);
  if (!hello_ || Clock::now() >= give_up_at_) give_up(cause);
  channel_.hang_up();
  set_link(Link::reconnecting);
  fail_open_requests(cause);
}

void Exchange::send_now(const protocol::Request& request, Done done) {
  open_[channel_.send(request)] = std::move(done);
}

void Exchange::say_hello(Hello hello, Done done) {
  hello.heartbeat = true;
  if (options_.presence) hello.presence = true;
  if (options_.turns) hello.turns = true;
  if (!options_.password.empty()) hello.password = options_.password;
  send_now(hello, [this, hello, done = std::move(done)](const Answer& answer) {
    if (!answer.refusal) {
      hello_.emplace(hello).token = answer.ok.token;
      channel_.expect_heartbeats(std::min(std::chrono::milliseconds(answer.ok.heartbeat_ms), longest_heartbeat));
    }
    done(answer);
  });
}

void Exchange::take_in(const std::string& line) {
  std::optional<protocol::Message> received;
  std::optional<message::Bye> bye;
  try {
    received = protocol::parse_message(line);
    if (!received) bye = protocol::parse_bye(line);
  } catch (const std::exception&) {
    give_up(channel_.failure("does not speak Fray's protocol"));
  }
  if (bye) return take_bye(*bye);
  if (!received) return;
  if (auto* update = std::get_if<message::Update>(&*received)) return follower_.take(*update);
  if (auto* snapshot = std::get_if<message::Snapshot>(&*received)) return follower_.take(*snapshot);
  if (auto* ok = std::get_if<message::Ok>(&*received)) return deliver(ok->id, {.ok = *ok, .json = line});
  if (auto* no = std::get_if<message::Refused>(&*received)) {
    return deliver(no->id, {.refusal = protocol::Error(no->code, no->message), .json = line});
  }
  follower_.take(std::get<protocol::Notice>(*received));
}

void Exchange::take_bye(const message::Bye& bye) {
  const ConnectionError cause = channel_.failure("closed the connection: " + printable(bye.message));
  if (bye.reason == protocol::bye::kicked) give_up(cause);
  break_link(cause);
}

void Exchange::deliver(std::optional<std::int64_t> id, const Answer& answer) {
  // A request that the server could not read is refused without an id, but in its turn.
  const auto found = id ? open_.find(*id) : open_.begin();
  if (found != open_.end()) open_.extract(found).mapped()(answer);
}

void Exchange::greet_again() {
  Hello hello = *hello_;
  if (options_.fresh_token) hello.token = options_.fresh_token();
  say_hello(std::move(hello), [this](const Answer& answer) { greeted_again(answer); });
}

void Exchange::greeted_again(const Answer& answer) {
  if (must_try_again(answer)) return;
  if (answer.refusal) give_up(channel_.failure("will not take you back: " + printable(answer.refusal->what())));
  const auto rejoin_request = follower_.rejoin_request();
  if (!rejoin_request) return reconnected();
  send_now(*rejoin_request, [this](const Answer& joined) {
    if (must_try_again(joined)) return;
    follower_.rejoined(joined);
    reconnected();
  });
}

bool Exchange::must_try_again(const Answer& answer) {
  if (!channel_.is_open()) return true;
  if (!answer.refusal) return false;
  if (answer.refusal->code() != code::unavailable && answer.refusal->code() != code::rate_limited) return false;
  break_link(channel_.failure("cannot take you back: " + printable(answer.refusal->what())));
  return true;
}

void Exchange::reconnected() {
  channel_.forget_failures();
  set_link(Link::connected);
  for (auto& [request, done] : std::exchange(unsent_, {})) send(std::move(request), std::move(done));
}

void Exchange::give_up(const ConnectionError& cause) {
  end_ = cause;
  channel_.hang_up();
  set_link(Link::closed);
  fail_open_requests(cause);
  throw ConnectionError(cause);
}

void Exchange::fail_open_requests(const ConnectionError& cause) {
  const Answer unknown{protocol::Error(code::unavailable, cause.what())};
  for (const auto& [id, done] : std::exchange(open_, {})) done(unknown);
  if (!end_) return;
  for (const auto& [request, done] : std::exchange(unsent_, {})) done(unknown);
}

void Exchange::set_link(Link link) {
  if (std::exchange(link_, link) != link && listener_.on_link) listener_.on_link(link);
}

}  // namespace fray::client::detail
