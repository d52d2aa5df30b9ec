#include "fray/client/ui/detail/previews.hpp"

#include <algorithm>

namespace fray::client::ui::detail {
namespace {

using namespace std::chrono_literals;
using protocol::Action;

constexpr std::size_t most_replies = 256;
// In real time the state changes with every tick, and nobody reads that fast.
constexpr auto real_time_life = 500ms;
constexpr auto pause_when_busy = 500ms;

}  // namespace

bool is_current(const Previews::Reply& reply, const Match& match) {
  if (reply.paused != match.paused) return false;
  return reply.changes == match.changes || (match.in_real_time() && Clock::now() < reply.heard + real_time_life);
}

bool has_same_aim(const Action& one, const Action& other) {
  return one.target == other.target && one.at == other.at && one.dir == other.dir;
}

void Previews::forget_outdated(const Match& match, const std::vector<Question>& kept) {
  std::erase_if(replies_, [&](const Reply& reply) {
    return !is_current(reply, match) && std::ranges::count(kept, reply.question) == 0;
  });
}

void Previews::ask(Client& client, const std::vector<Question>& wanted) {
  if (Clock::now() < not_before_) return;
  const Match& match = client.match();
  const auto open = std::ranges::find_if(wanted, [&](const Question& question) {
    const Reply* reply = reply_to(question);
    return reply == nullptr || !is_current(*reply, match);
  });
  if (open == wanted.end() || std::ranges::count(in_flight_, *open) > 0) return;
  // What the player is pointing at does not wait a round trip for what was fetched ahead.
  if (in_flight_.size() >= (open == wanted.begin() ? 2 : 1)) return;
  protocol::request::Preview request{open->action};
  if (open->every_aim) request.every_aim = true;
  if (!match.is_my_turn()) request.queue = true;
  in_flight_.push_back(*open);
  client.send(request, [this, &match, question = *open](const Answer& answer) { hear(match, question, answer); });
}

// Answers and updates come in order, so an answer is about the state as it is now, whatever it was when asked.
void Previews::hear(const Match& match, const Question& question, const Answer& answer) {
  std::erase(in_flight_, question);
  const std::string code = answer.refusal ? answer.refusal->code() : "";
  // None of these is about the action. If the turn closed on the way, the next question is for the queue.
  if (code == protocol::code::rate_limited || code == protocol::code::unavailable ||
      (code == protocol::code::not_your_turn && !match.is_my_turn())) {
    not_before_ = Clock::now() + pause_when_busy;
    return;
  }
  std::erase_if(replies_, [&](const Reply& reply) { return reply.question == question; });
  if (replies_.size() == most_replies) replies_.erase(replies_.begin());
  Reply& reply = replies_.emplace_back(question, answer.ok.previews, "", match.changes, match.paused, Clock::now());
  if (answer.ok.preview) reply.previews = {*answer.ok.preview};
  if (answer.refusal) reply.refusal = answer.refusal->what();
}

const Previews::Reply* Previews::reply_to(const Question& question) const {
  const auto found = std::ranges::find(replies_, question, &Reply::question);
  return found == replies_.end() ? nullptr : &*found;
}

const protocol::Preview* Previews::of(const Action& action) const {
  if (const Reply* own = reply_to({action})) return own->previews.empty() ? nullptr : own->previews.data();
  Question all{action, /*every_aim=*/true};
  all.action.target.reset();
  all.action.at.reset();
  all.action.dir.reset();
  const Reply* reply = reply_to(all);
  if (reply == nullptr) return nullptr;
  const auto found = std::ranges::find_if(
      reply->previews, [&](const protocol::Preview& preview) { return has_same_aim(preview.action, action); });
  return found == reply->previews.end() ? nullptr : &*found;
}

std::string Previews::refusal_of(const Question& question) const {
  const Reply* reply = reply_to(question);
  return reply != nullptr ? reply->refusal : "";
}

}  // namespace fray::client::ui::detail
