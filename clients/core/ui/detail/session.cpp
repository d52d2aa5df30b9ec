#include "fray/client/ui/detail/session.hpp"

#include <algorithm>
#include <utility>

#include "fray/client/ui/detail/company.hpp"
#include "fray/support/text.hpp"

namespace fray::client::ui::detail {
namespace {

namespace message = protocol::message;
namespace request = protocol::request;

// A key that repeats must not line up more than the player can foresee.
constexpr std::size_t most_queued_ahead = 3;
constexpr std::chrono::seconds pause_before_leaving_again{1};

}  // namespace

void Session::connect() {
  if (!is_utf8(settings.name)) throw std::invalid_argument("the name is not UTF-8 text");
  if (!settings.replay.empty() && !replay_server_) {
    settings.address = replay_server_.emplace(settings.server_program, settings.replay).address();
    settings.tokens.clear();
  }
  settings.options.presence = true;
  settings.options.turns = !replay_server_;
  auto client = std::make_unique<Client>(protocol::parse_address(settings.address), settings.options);
  // Players without a name have nothing to tell them apart, so each run is a new one.
  const bool is_named = !settings.name.empty();
  can_return_ = sign_in(*client, is_named ? settings.name : "Guest", is_named ? settings.tokens : "");
  scenarios = client->scenarios();
  client->listen(listener());
  client_ = std::move(client);
}

void Session::enter_as_set() {
  const std::string code = settings.create.empty() ? settings.join : client_->create(settings.create);
  hero = settings.class_name;
  request::Join join{code};
  if (!hero.empty()) join.class_name = hero;
  if (!settings.ticket.empty()) join.ticket = settings.ticket;
  if (!code.empty()) client_->ask(join);
  if (!settings.seat_code.empty()) client_->claim_seat(settings.seat_code);
  if (!settings.spectate.empty()) client_->spectate(settings.spectate);
  if (replay_server_) client_->ask(request::Watch{.step = first_step_shown});
  if (!settings.start || match().state.status != "waiting") return;
  const protocol::ScenarioInfo* info = scenario(match().state.scenario);
  client_->ask(request::Start{.bots = info == nullptr || info->min_seats > 1});
}

void Session::disconnect() {
  client_.reset();
  answered_.clear();
  own_matches = {};
  previews = {};
  threats = {};
  pacing.restart();
  unanswered_ = 0;
  is_leaving_ = false;
}

void Session::ask(protocol::Request request, Done done, std::function<void()> instead_of_notice) {
  if (!check_link()) return;
  ++unanswered_;
  client_->send(std::move(request),
                [this, done = std::move(done), instead = std::move(instead_of_notice)](const Answer& answer) {
                  --unanswered_;
                  if (!answer.refusal) {
                    if (done) answered_.emplace_back([done, ok = answer.ok] { done(ok); });
                  } else if (instead) {
                    answered_.push_back(instead);
                  } else {
                    refuse(answer.refusal->what());
                  }
                });
}

void Session::enter(protocol::Request request) {
  hero.clear();
  if (const auto* join = std::get_if<request::Join>(&request)) hero = join->class_name.value_or("");
  if (const auto* quick = std::get_if<request::QuickMatch>(&request)) hero = quick->class_name.value_or("");
  if (const auto* rematch = std::get_if<request::Rematch>(&request)) {
    hero = rematch->class_name.value_or(match().my_actor() != nullptr ? match().my_actor()->kind : "");
  }
  is_leaving_ = false;
  ask(std::move(request));
}

void Session::watch(const std::string& code) { enter(request::Watch{code, first_step_shown}); }

void Session::leave() {
  if (replay_server_) return enter(request::Watch{.step = first_step_shown});
  is_leaving_ = true;
  send_leave();
  client_->forget_match();
}

// A broken link leaves by itself.
void Session::send_leave() {
  leave_again_at_.reset();
  if (!is_leaving_ || !is_linked()) return;
  ++unanswered_;
  client_->send(request::Leave{}, [this](const Answer& answer) {
    --unanswered_;
    if (!answer.refusal) return;
    if (answer.refusal->code() == protocol::code::unavailable || answer.refusal->code() == protocol::code::rate_limited)
      leave_again_at_ = Clock::now() + pause_before_leaving_again;
  });
}

void Session::command(protocol::Action action) {
  if (!check_link()) return;
  const bool is_order = action.kind == "hold" || action.kind == "withdraw";
  const bool queues = !is_order && !match().is_my_turn() && !match().has_rounds();
  const protocol::Orders* orders = match().my_orders();
  if (queues && orders != nullptr && orders->queue.size() >= most_queued_ahead)
    return refuse("enough is queued; Backspace takes it back");
  client_->command(std::move(action), queues);
}

bool Session::poll(std::chrono::milliseconds timeout) {
  if (!client_) return false;
  if (leave_again_at_ && Clock::now() >= *leave_again_at_) send_leave();
  bool heard = client_->poll(timeout) || !answered_.empty();
  if (heard) pacing.follow(client_->match());
  heard |= pacing.advance(Clock::now());
  if (!replay_server_) heard |= own_matches.advance(*client_, Clock::now());
  countdowns.follow(match(), Clock::now());
  for (const auto& go_on : std::exchange(answered_, {})) go_on();
  return heard;
}

// In a match, no key waits for the list of the others.
bool Session::awaits_answer() const {
  const bool awaits_list = !is_following() && awaits_own_matches();
  return is_linked() && (unanswered_ > 0 || client_->unanswered_commands() > 0 || awaits_list);
}

void Session::follow(const std::string& code) {
  if (code == followed_) return;
  own_matches.forget_turn_in(std::exchange(followed_, code));
  pacing.restart();
  threats.forget();
  feed.restart();
  chat = {};
  away_.clear();
}

void Session::copy(std::string text) {
  copied = std::move(text);
  notice = {"Copied to the clipboard.", Tone::good};
}

const protocol::ScenarioInfo* Session::scenario(std::string_view name) const {
  const auto found = std::ranges::find(scenarios, name, &protocol::ScenarioInfo::name);
  return found == scenarios.end() ? nullptr : &*found;
}

Listener Session::listener() {
  return {
      .on_event =
          [this](const Match& match, const protocol::Event& event) {
            follow(match.code);
            pacing.hear(match, event, Clock::now());
          },
      .on_refusal = [this](const protocol::Error& error,
                           const protocol::Action& action) { hear_refusal(error, action); },
      .on_delay = [this](const protocol::Error& error) { refuse(error.what()); },
      .on_link =
          [this](Link link) {
            if (link == Link::connected) own_matches.refresh();
            if (link == Link::connected && is_following()) notice = {"Connected again.", Tone::good};
          },
      .on_shut_out = [this](const protocol::Error& error) { refuse(error.what()); },
      .on_notice = [this](const Match& match, const protocol::Notice& news) { hear(match, news); },
      .on_snapshot = [this](const Match& match) { hear_snapshot(match); },
  };
}

void Session::hear(const Match& match, const protocol::Notice& news) {
  if (const auto* turn = std::get_if<message::YourTurn>(&news)) {
    own_matches.hear(*turn, Clock::now());
    return feed.show({.kind = Cue::Kind::call});
  }
  follow(match.code);
  countdowns.hear(news, Clock::now());
  if (const auto* said = std::get_if<message::Chat>(&news)) {
    chat.hear(*said, Clock::now());
    if (said->seat != match.seat) feed.show({.kind = Cue::Kind::chat});
  }
  if (const auto* ping = std::get_if<message::PingCell>(&news)) {
    chat.hear(match, *ping, Clock::now());
    feed.show({.kind = Cue::Kind::pinged, .from = ping->at, .to = ping->at});
  }
  if (std::holds_alternative<message::Presence>(news)) hear_presence(match);
  if (std::holds_alternative<message::Displaced>(news)) {
    refuse("another client has taken your seat, under your name or with its code");
  }
}

void Session::hear_snapshot(const Match& match) {
  follow(match.code);
  pacing.skip();
  if (chat.catch_up(match.chat, Clock::now()) > chat_lines_shown)
    feed.say({"There is earlier chat: M shows it.", Tone::notice});
}

void Session::hear_presence(const Match& match) {
  if (match.state.status != "running") return;
  for (const protocol::Player& player : match.players) {
    if (!is_away(match, player.seat)) {
      if (away_.erase(player.seat) > 0) feed.say({player.name + " is back.", Tone::good});
    } else if (away_.insert(player.seat).second) {
      feed.say({player.name + " is away.", Tone::notice});
    }
  }
}

// Under loose turns a friend's step can close the player's turn while a command is on its way. It is queued then, as
// it would have been a moment later.
void Session::hear_refusal(const protocol::Error& error, const protocol::Action& action) {
  const bool was_overtaken =
      error.code() == protocol::code::not_your_turn && match().state.mode == "loose" && !match().is_my_turn();
  if (!was_overtaken) return refuse(error.what());
  answered_.emplace_back([this, action] { command(action); });
}

// What is pressed while the link is down would otherwise all happen at once, much later.
bool Session::check_link() {
  if (!is_linked()) refuse("wait until the link is back");
  return is_linked();
}

}  // namespace fray::client::ui::detail
