#include "fray/client/client.hpp"

#include "fray/client/detail/command_queue.hpp"
#include "fray/client/detail/deadline.hpp"
#include "fray/client/model.hpp"
#include "fray/client/recordings.hpp"

namespace fray::client {
namespace {

namespace message = protocol::message;
namespace request = protocol::request;
using detail::Clock;

constexpr std::chrono::seconds answer_timeout{30};
// So that a busy match leaves the caller time to draw.
constexpr int most_messages_per_poll = 256;

template <class... Kinds>
bool is_any_of(const protocol::Request& request) {
  return (std::holds_alternative<Kinds>(request) || ...);
}

bool can_repeat(const protocol::Request& request) {
  return is_any_of<request::Ping, request::Scenarios, request::Matches, request::Join, request::Spectate, request::View,
                   request::Recording, request::SeatCode, request::ClaimSeat, request::Preview, request::Threats>(
      request);
}

// Each message replaces the seat's last one.
template <class Countdown>
void keep_latest(std::vector<Countdown>& countdowns, const Countdown& latest) {
  std::erase_if(countdowns, [&](const Countdown& earlier) { return earlier.seat == latest.seat; });
  if (!latest.over) countdowns.push_back(latest);
}

void take_clock(Match& match, const message::Clock& clock) {
  // Where one turn is open at a time, a clock ends with no word.
  if (match.state.mode.empty()) match.clocks.clear();
  keep_latest(match.clocks, clock);
  match.clock.reset();
  for (const message::Clock& kept : match.clocks) {
    if (!match.clock || match.clock->seat != match.seat) match.clock = kept;
  }
}

}  // namespace

class Client::Session final : public detail::Exchange::Follower {
 public:
  Session(const protocol::Address& address, Options options) : exchange(address, std::move(options), listener, *this) {}

  Answer ask(const protocol::Request& request) {
    Answer answer = await(request);
    while (exchange.link() == Link::reconnecting && can_repeat(request)) answer = await(request);
    if (answer.refusal) throw protocol::Error(*answer.refusal);
    return answer;
  }

  void send(protocol::Request request, detail::Exchange::Done done) {
    const bool spectates = is_any_of<request::Spectate>(request);
    const bool watches = is_any_of<request::Watch>(request);
    const bool leaves = is_any_of<request::Leave>(request);
    exchange.send(std::move(request), [this, spectates, watches, leaves, done = std::move(done)](const Answer& answer) {
      if (leaves && (!answer.refusal || exchange.link() != Link::connected)) stop_following();
      if (!answer.refusal && (spectates || watches || answer.ok.seat)) {
        if (!watches) match.playback.reset();
        follow(answer.ok);
      }
      if (done) done(answer);
    });
  }

  bool poll(std::chrono::milliseconds timeout) {
    const Clock::time_point deadline = detail::deadline_after(timeout);
    // A retry may fall due during the wait.
    for (send_due(); !exchange.step(std::min(deadline, Clock::now() + detail::retry_pause)); send_due()) {
      if (Clock::now() >= deadline) return false;
    }
    int count = 0;
    do {
      send_due();
    } while (++count < most_messages_per_poll && exchange.step(Clock::now()));
    return true;
  }

  template <class Listing, class Entry>
  std::vector<Entry> ask_every_page(Listing page, std::vector<Entry> message::Ok::* entries) {
    std::vector<Entry> all;
    do {
      const message::Ok ok = ask(page).ok;
      all.insert(all.end(), (ok.*entries).begin(), (ok.*entries).end());
      page.after = ok.next;
    } while (!page.after->empty());
    return all;
  }

  void send_due() {
    if (exchange.link() == Link::reconnecting) return;
    if (!behind_) return commands.send_next(match);
    if (view_in_flight_ || Clock::now() < next_view_) return;
    view_in_flight_ = true;
    exchange.send(request::View{}, [this](const Answer& answer) {
      view_in_flight_ = false;
      if (answer.refusal) next_view_ = Clock::now() + detail::retry_pause;
    });
  }

  void stop_following() {
    match.following = behind_ = false;
    commands.restart(1);
  }

  Listener listener;
  detail::Exchange exchange;
  detail::CommandQueue commands{exchange, listener};
  Match match;

 private:
  Answer await(const protocol::Request& request) {
    const auto answer = std::make_shared<std::optional<Answer>>();
    send(request, [answer](const Answer& given) { *answer = given; });
    Clock::time_point deadline = Clock::now() + answer_timeout;
    while (!*answer) {
      const bool was_reconnecting = exchange.link() == Link::reconnecting;
      if (!exchange.step(deadline) && !was_reconnecting)
        exchange.break_link(exchange.channel().failure("does not answer"));
      if (was_reconnecting) deadline = Clock::now() + answer_timeout;
    }
    return std::move(**answer);
  }

  void follow(const message::Ok& ok) {
    match.following = true;
    match.seat = ok.seat;
    commands.restart(ok.seat ? ok.next_seq : 1);
  }

  std::optional<protocol::Request> rejoin_request() const override {
    if (!match.following) return {};
    // If the seat has been carried to another machine meanwhile, this one must not become a further player.
    if (match.seat && match.state.status == "running") return request::Join{.match = match.code, .seat = match.seat};
    if (match.seat) return request::Join{match.code};
    if (match.playback) return request::Watch{match.code, match.playback->step, match.playback->team};
    return request::Spectate{match.code};
  }

  void rejoined(const Answer& answer) override {
    if (answer.refusal) {
      stop_following();
      if (listener.on_shut_out) listener.on_shut_out(*answer.refusal);
    } else if (match.seat && answer.ok.seat == match.seat) {
      commands.resume(answer.ok.next_seq);
    } else {
      follow(answer.ok);
    }
  }

  void take(const protocol::Notice& notice) override {
    if (const auto* lobby = std::get_if<message::Lobby>(&notice)) {
      match.players = lobby->players;
      match.paused = lobby->paused;
      match.rematch = lobby->rematch;
      match.rematch_seats = lobby->rematch_seats;
      match.expected = lobby->expected;
    }
    if (const auto* clock = std::get_if<message::Clock>(&notice)) take_clock(match, *clock);
    if (const auto* hurry = std::get_if<message::Hurry>(&notice)) keep_latest(match.hurries, *hurry);
    if (const auto* presence = std::get_if<message::Presence>(&notice)) match.presence = *presence;
    if (const auto* playback = std::get_if<message::Playback>(&notice)) match.playback = *playback;
    // Joining again by itself would take the seat back from the newer connection.
    if (std::holds_alternative<message::Displaced>(notice)) stop_following();
    if (listener.on_notice) listener.on_notice(match, notice);
  }

  void take(message::Snapshot& snapshot) override {
    if (snapshot.match != match.code) match.presence.reset();
    match.paused = snapshot.paused;
    match.rematch = std::move(snapshot.rematch);
    match.rematch_seats = std::move(snapshot.rematch_seats);
    match.expected = std::move(snapshot.expected);
    match.chat = std::move(snapshot.chat);
    match.clock = std::move(snapshot.clock);
    // Further clocks, and the hurries, follow a snapshot.
    match.clocks.clear();
    match.hurries.clear();
    if (match.clock) match.clocks.push_back(*match.clock);
    match.code = std::move(snapshot.match);
    match.players = std::move(snapshot.players);
    match.state = std::move(snapshot.state);
    ++match.changes;
    rev_ = snapshot.rev;
    behind_ = false;
    if (listener.on_snapshot) listener.on_snapshot(match);
  }

  void take(message::Update& update) override {
    if (update.match != match.code || update.rev <= rev_) return;
    if (update.rev != rev_ + 1) behind_ = true;
    if (behind_) return;
    rev_ = update.rev;
    ++match.changes;
    if (!update.players.empty()) match.players = std::move(update.players);
    for (const protocol::Event& event : update.events) {
      if (listener.on_event) listener.on_event(match, event);
      client::apply_event(match.state, event);
    }
  }

  std::int64_t rev_ = 0;
  // An update was missed, so the state is of no use until a snapshot comes.
  bool behind_ = false;
  bool view_in_flight_ = false;
  Clock::time_point next_view_;
};

bool is_seat_code(std::string_view typed) {
  // A match's code has 8 letters and a seat's 24, so a slip in either leaves it on its side of this.
  constexpr int most_letters_of_a_match = 16;
  // It counts each character by its first byte, since a code may be typed at any width.
  const auto is_letter = [](unsigned char byte) { return byte >= 0xC0 || (byte > ' ' && byte < 0x80 && byte != '-'); };
  return std::ranges::count_if(typed, is_letter) > most_letters_of_a_match;
}

Client::Client(const protocol::Address& address, Options options)
    : session_(std::make_unique<Session>(address, std::move(options))) {}
Client::Client(Client&& other) noexcept = default;
Client& Client::operator=(Client&& other) noexcept = default;
Client::~Client() = default;

std::string Client::hello(const std::string& name) { return ask(request::Hello{.name = name}).ok.token; }
void Client::hello_again(const std::string& token) { ask(request::Hello{.token = token}); }
std::vector<protocol::ScenarioInfo> Client::scenarios() {
  return session_->ask_every_page(request::Scenarios{}, &message::Ok::scenarios);
}

std::string Client::create(const std::string& scenario, const std::optional<std::string>& seed) {
  request::Create request{scenario};
  if (seed) request.seed = {*seed};
  return ask(request).ok.match;
}

void Client::join(const std::string& code) { ask(request::Join{code}); }
void Client::spectate(const std::string& code) { ask(request::Spectate{code}); }
std::string Client::seat_code() { return ask(request::SeatCode{}).ok.seat_code; }

void Client::claim_seat(const std::string& seat_code) { ask(request::ClaimSeat{seat_code}); }

protocol::Preview Client::preview(protocol::Action action, bool queue) {
  return ask(request::Preview{.action = std::move(action), .queue = queue}).ok.preview.value_or(protocol::Preview{});
}

std::vector<protocol::Preview> Client::preview_every_aim(protocol::Action action, bool queue) {
  return ask(request::Preview{.action = std::move(action), .every_aim = true, .queue = queue}).ok.previews;
}

std::vector<protocol::MatchInfo> Client::own_matches() {
  return session_->ask_every_page(request::Matches{.mine = true}, &message::Ok::matches);
}

void Client::mark(const std::string& note) { ask(match().mark_here(note)); }

std::string Client::recording(const std::string& code) {
  RecordingDownload download(code);
  while (download.next()) download.take(ask(*download.next()).ok);
  return download.text();
}

Answer Client::ask(const protocol::Request& request) { return session_->ask(request); }

void Client::command(protocol::Action action, bool queue) {
  session_->commands.push({std::move(action), queue});
  session_->send_due();
}

void Client::send(protocol::Request request, std::function<void(const Answer&)> done) {
  session_->send(std::move(request), std::move(done));
}

void Client::forget_match() { session_->stop_following(); }
std::size_t Client::unanswered_commands() const { return session_->commands.size(); }
bool Client::poll(std::chrono::milliseconds timeout) { return session_->poll(timeout); }
void Client::listen(Listener listener) { session_->listener = std::move(listener); }
const protocol::Address& Client::address() const { return session_->exchange.channel().address(); }
const Match& Client::match() const { return session_->match; }
Link Client::link() const { return session_->exchange.link(); }

}  // namespace fray::client
