#include "fray/load/bot.hpp"

#include <fmt/compile.h>
#include <nlohmann/json.hpp>
#include <xxhash.h>

#include "fray/load/choice.hpp"
#include "fray/load/party.hpp"
#include "fray/protocol/link.hpp"
#include "fray/support/text.hpp"

namespace fray::load {
namespace {

namespace code = protocol::code;
namespace request = protocol::request;

constexpr std::chrono::milliseconds retry_pause{100};
constexpr int commands_in_checksum = 8;

}  // namespace

Bot::Bot(Run& run, Party& party, std::optional<int> seat) : run_(run), party_(party), seat_(seat) {
  ++run_.tally.connections;
}

bool Bot::is_in_the_match() const { return asked_ != Asked::join && !match_.empty() && match_ == party_.match(); }

void Bot::play() {
  std::swap(unanswered_, choice_);
  send_command();
}

void Bot::go_on() {
  if (asked_ != Asked::nothing) return;
  if (!link_) {
    link_.emplace(run_.loop, run_.plan.server, static_cast<Listener&>(*this));
    ask(Asked::hello, request::Hello{.name = "bot", .token = token_, .password = run_.plan.password});
  } else if (party_.match().empty()) {
    if (seat_ == 0) ask(Asked::create, request::Create{.scenario = run_.plan.scenario, .seed = party_.seed()});
  } else if (!is_in_the_match()) {
    seat_ ? ask(Asked::join, request::Join{.match = party_.match(), .seat = seat_})
          : ask(Asked::join, request::Spectate{party_.match()});
  } else if (!unanswered_.empty()) {
    send_command();
  } else if (std::exchange(needs_view_, false)) {
    ask(Asked::view, request::View{});
  }
}

void Bot::reconnect() {
  link_.reset();
  match_.clear();
  pause();
}

void Bot::hand_in_receipt() {
  if (run_.plan.keeps_actions && seat_ && !party_.match().empty()) {
    run_.tally.receipts.push_back({party_.match(), *seat_, std::exchange(acknowledged_, {})});
  }
  next_seq_ = 1;
  choice_.clear();
}

void Bot::hear(std::string_view line) {
  if (run_.phase == Phase::measuring) run_.tally.bytes_received += std::ssize(line) + 1;
  if (line.starts_with(R"({"type":"update")")) {
    hear_update(line);
  } else if (asked_ == Asked::command && line.starts_with(R"({"type":"ok")")) {
    acknowledged();
  } else {
    try {
      hear_message(Json::parse(line));
    } catch (const Json::exception&) {
      run_.count_error("bad_message", "what answers there is not a Fray server");
      return reconnect();
    }
  }
  go_on();
  party_.go_on();
}

void Bot::lose(const std::string& why) {
  run_.count_error("link_lost", fmt::format("no connection to {}: {}", printable(run_.plan.server.text()), why));
  reconnect();
}

void Bot::hear_update(std::string_view line) {
  if (!seat_ || match_ != party_.match()) return;
  if (asked_ == Asked::command && next_seq_ <= commands_in_checksum && party_.is_in_first_match()) {
    const std::string_view events = line.substr(std::min(line.find(R"("events")"), line.size()));
    run_.tally.checksum += XXH3_64bits(events.data(), events.size());
  }
  const std::string_view legal = legal_in(line);
  choose(legal);
  if (legal.empty() && tells_of_the_end(line)) party_.note_the_end();
}

void Bot::hear_message(const Json& message) {
  const std::string type = message.at("type");
  if (type == "ok") accepted(message);
  if (type == "error") refused(message.at("code"), message.at("message"));
  if (type == "snapshot") {
    match_ = message.at("match");
    if (match_ == party_.match()) hear_state(message.at("state"));
  }
  if (type == protocol::bye::type) {
    run_.count_error(message.at("reason"), "the server said: " + printable(message.value("message", "")));
    reconnect();
  }
}

void Bot::hear_state(const Json& state) {
  party_.seat_bots(state.at("seats"));
  if (state.at("status") == "finished") return party_.note_the_end();
  in_real_time_ = state.contains("tick_rate");
  shares_turns_ = state.contains("mode");
  if (!seat_) return;
  std::string legal;
  for (const Json& action : state.at("legal")) legal += action.dump() + ',';
  choose(legal);
}

void Bot::accepted(const Json& ok) {
  const Asked asked = std::exchange(asked_, Asked::nothing);
  if (asked == Asked::hello) token_ = ok.at("token");
  if (asked == Asked::create) party_.move_to(ok.at("match"));
}

void Bot::refused(const std::string& error, const std::string& message) {
  const bool is_limited = error == code::rate_limited;
  // It chose before it had heard what another did.
  const bool was_overtaken =
      shares_turns_ && asked_ == Asked::command &&
      (error == code::not_your_turn || error == code::illegal_action || error == code::cancel_refused);
  if (!was_overtaken) {
    run_.count_error(error, fmt::format("the server said: {}{}", printable(message),
                                        is_limited ? "; `fray serve --rate-limit 0` lifts its quotas" : ""));
  }
  if (asked_ == Asked::hello) return reconnect();
  if (asked_ == Asked::view) needs_view_ = true;
  if (asked_ != Asked::command || is_limited || error == code::unavailable) return pause();
  unanswered_.clear();
  needs_view_ = true;
  asked_ = Asked::nothing;
  party_.drop_command();
}

void Bot::acknowledged() {
  asked_ = Asked::nothing;
  ++next_seq_;
  if (run_.plan.keeps_actions) acknowledged_.push_back(unanswered_);
  unanswered_.clear();
  if (in_real_time_) choose({});
  party_.count_command();
}

void Bot::choose(std::string_view legal) {
  const std::array<std::int64_t, 3> occasion{party_.number(), *seat_, next_seq_ + (unanswered_.empty() ? 0 : 1)};
  const std::uint64_t roll = XXH3_64bits(occasion.data(), sizeof occasion);
  if (in_real_time_) {
    choice_ = pick_hold(roll);
  } else {
    pick_action(legal, roll, choice_);
  }
}

void Bot::ask(Asked what, const protocol::Request& request) {
  asked_ = what;
  link_->send(protocol::write_request(request, 1));
}

void Bot::send_command() {
  asked_ = Asked::command;
  link_->send(
      fmt::format(FMT_COMPILE("{{\"type\":\"command\",\"id\":1,\"seq\":{},\"action\":{}}}\n"), next_seq_, unanswered_));
}

void Bot::pause() {
  asked_ = Asked::pause;
  run_.loop.at(Clock::now() + retry_pause, [this, pause = ++pauses_] {
    if (pause != pauses_) return;
    asked_ = Asked::nothing;
    go_on();
  });
}

}  // namespace fray::load
