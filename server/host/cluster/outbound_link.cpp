#include "fray/host/cluster/outbound_link.hpp"

#include <utility>

#include "fray/host/cluster/membership.hpp"

namespace fray::host::cluster {

void Channel::ask(Signal signal, const std::string& body) const {
  if (const auto open = link.lock()) open->ask(number, signal, body);
}

void Channel::close() const {
  if (const auto open = link.lock()) open->remove(number);
}

OutboundLink::OutboundLink(Loop& loop, WirePointer wire, const Tokens& key, const Membership& membership,
                           std::string address, Closed on_closed)
    : Link(loop, std::move(wire), key),
      membership_(membership),
      address_(std::move(address)),
      on_closed_(std::move(on_closed)) {}

void OutboundLink::add(std::int64_t channel, std::shared_ptr<Channel::Listener> listener) {
  users_[channel] = {std::move(listener)};
}

void OutboundLink::ask(std::int64_t channel, Signal signal, const std::string& body) {
  User& user = users_.at(channel);
  if (!is_open() || is_stopping_) {
    user.held.emplace(signal, body);
    return;
  }
  user.awaits_answer = true;
  ++open_questions_;
  send({signal, channel, body});
}

void OutboundLink::remove(std::int64_t channel) {
  if (users_.erase(channel) > 0) send({Signal::close, channel});
}

void OutboundLink::opened() {
  was_open_ = true;
  for (auto& [channel, user] : users_) {
    if (const auto question = std::exchange(user.held, {})) ask(channel, question->first, question->second);
  }
}

void OutboundLink::hear(const Frame& frame) {
  if (frame.signal == Signal::stopping) is_stopping_ = true;
  if (frame.signal == Signal::answer) --open_questions_;
  if (const auto found = users_.find(frame.channel); found != users_.end()) {
    if (frame.signal == Signal::answer) found->second.awaits_answer = false;
    // It may close its channel.
    const auto listener = found->second.listener;
    listener->hear(frame);
  }
  if (is_stopping_ && open_questions_ == 0) close("it is stopping");
}

void OutboundLink::closed(const std::string& why) {
  on_closed_(was_open_, why);
  // One at a time, since a listener may close another of its channels.
  while (!users_.empty()) {
    const auto entry = users_.extract(users_.begin());
    entry.mapped().listener->lose(entry.key(), entry.mapped().awaits_answer);
  }
}

int OutboundLink::silent_beats_allowed() const {
  return membership_.has_ended(address_) ? 1 : Link::silent_beats_allowed();
}

}  // namespace fray::host::cluster
