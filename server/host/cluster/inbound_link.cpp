#include "fray/host/cluster/inbound_link.hpp"

#include <spdlog/spdlog.h>

#include "fray/host/session/session.hpp"

namespace fray::host::cluster {

class InboundLink::Guest final : public Session {
 public:
  Guest(InboundLink& link, std::int64_t channel, const std::string& address)
      : Session(link.host_, link.loop(), address), link_(link.weak_from_this()), channel_(channel) {}

  void run(Sender sender, const PortableRequest& request) {
    act_for(std::move(sender.player), sender.wants_presence);
    perform(request);
  }

  void answer(const Answer& answer) override {
    conclude({.then = answer.then, .following = answer.following});
    FieldWriter out;
    cluster::write(out, answer);
    tell(Signal::answer, out.body());
  }

  void displace(const std::string& match) override {
    if (!follows(match)) return;
    conclude({.then = Answer::Then::unfollow});
    tell(Signal::displaced);
  }

  void match_moved(const std::string& match) override {
    if (follows(match)) tell(Signal::match_moved);
  }

 private:
  void send(std::string_view lines) override {
    if (!lines.empty()) tell(Signal::lines, lines);
  }
  void resume() override {}

  void tell(Signal signal, std::string_view body = {}) const {
    if (const auto link = link_.lock()) link->send({signal, channel_, body});
  }

  std::weak_ptr<Link> link_;
  std::int64_t channel_;
};

InboundLink::InboundLink(Host& host, Loop& loop, WirePointer wire, const Tokens& key, std::string greeting, Hooks hooks)
    : Link(loop, std::move(wire), key, std::move(greeting)), host_(host), hooks_(std::move(hooks)) {}

void InboundLink::ask_to_close() {
  is_stopping_ = true;
  send({Signal::stopping});
}

void InboundLink::opened() {
  hooks_.permit.reset();
  if (is_stopping_) ask_to_close();
}

void InboundLink::hear(const Frame& frame) {
  if (frame.signal == Signal::request) run_request(frame);
  if (frame.signal == Signal::call) serve_call(frame);
  if (frame.signal != Signal::close) return;
  if (const auto entry = guests_.extract(frame.channel)) entry.mapped()->end();
}

void InboundLink::closed(const std::string& why) {
  spdlog::debug("a link from another node has closed: {}", why);
  for (const auto& [channel, guest] : std::exchange(guests_, {})) guest->end();
  hooks_.closed();
}

void InboundLink::run_request(const Frame& frame) {
  FieldReader in(frame.body);
  Sender sender = read_sender(in);
  std::shared_ptr<Guest>& guest = guests_[frame.channel];
  if (!guest) guest = std::make_shared<Guest>(*this, frame.channel, sender.address);
  guest->run(std::move(sender), read_errand(in));
}

void InboundLink::serve_call(const Frame& frame) {
  FieldReader in(frame.body);
  hooks_.serve_call(loop(), in, [&loop = loop(), weak = weak_from_this(), channel = frame.channel](std::string body) {
    loop.post([weak, channel, body = std::move(body)] {
      if (const auto link = weak.lock()) link->send({Signal::answer, channel, body});
    });
  });
}

}  // namespace fray::host::cluster
