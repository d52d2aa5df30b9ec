#include "fray/host/cluster/inbound_link.hpp"

#include <spdlog/spdlog.h>

namespace fray::host::cluster {

void ReturnChannel::send(Signal signal, std::string_view body) const {
  if (const auto open = link.lock()) open->send({signal, number, body});
}

InboundLink::InboundLink(Loop& loop, WirePointer wire, const Tokens& key, std::string greeting,
                         const Handlers& handlers, Hooks hooks)
    : Link(loop, std::move(wire), key, std::move(greeting)), handlers_(handlers), hooks_(std::move(hooks)) {}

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
  if (const auto entry = proxies_.extract(frame.channel)) entry.mapped()->close();
}

void InboundLink::closed(const std::string& why) {
  spdlog::debug("a link from another node has closed: {}", why);
  for (const auto& [channel, proxy] : std::exchange(proxies_, {})) proxy->close();
  hooks_.closed();
}

void InboundLink::run_request(const Frame& frame) {
  FieldReader in(frame.body);
  auto [sender, request] = read_sent_request(in);
  std::shared_ptr<SessionProxy>& proxy = proxies_[frame.channel];
  if (!proxy) proxy = handlers_.make_proxy(loop(), sender.address, {weak_from_this(), frame.channel});
  proxy->run(std::move(sender), std::move(request));
}

void InboundLink::serve_call(const Frame& frame) {
  FieldReader in(frame.body);
  handlers_.serve_call(loop(), in,
                       [&loop = loop(), weak = weak_from_this(), channel = frame.channel](std::string body) {
                         loop.post([weak, channel, body = std::move(body)] {
                           if (const auto link = weak.lock()) link->send({Signal::answer, channel, body});
                         });
                       });
}

}  // namespace fray::host::cluster
