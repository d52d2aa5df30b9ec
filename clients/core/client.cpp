#include "fray/client/client.hpp"

#include "fray/client/detail/command_queue.hpp"
#include "fray/client/model.hpp"

namespace fray::client {
namespace {

namespace message = protocol::message;
namespace request = protocol::request;
using detail::Clock;

constexpr std::chrono::seconds answer_timeout{30};
// So that a busy match leaves the caller time to draw.
constexpr int most_messages_per_poll = 256;

}  // namespace

class Client::Session {
 public:
  explicit Session(const protocol::Address& address) : channel(address) {}

  message::Ok ask(const protocol::Request& request) {
    const std::int64_t id = channel.send(request);
    const Clock::time_point deadline = Clock::now() + answer_timeout;
    while (auto received = channel.receive(deadline)) {
      if (auto* ok = std::get_if<message::Ok>(&*received); ok != nullptr && ok->id == id) return std::move(*ok);
      // A request that the server could not read is refused without an id.
      if (auto* no = std::get_if<message::Refused>(&*received); no != nullptr && no->id.value_or(id) == id) {
        throw protocol::Error(no->code, no->message);
      }
      take_in(*received);
    }
    throw channel.failure("does not answer");
  }

  void follow(const protocol::Request& request) {
    const message::Ok ok = ask(request);
    match.seat = ok.seat;
    commands.restart(ok.seat ? ok.next_seq : 1);
  }

  bool poll(std::chrono::milliseconds timeout) {
    send_due();
    int count = 0;
    for (; count < most_messages_per_poll; ++count) {
      auto received = channel.receive(count == 0 ? Clock::now() + timeout : Clock::now());
      if (!received) break;
      take_in(*received);
      send_due();
    }
    return count > 0;
  }

  void send_due() {
    if (!behind_) return commands.send_next(match);
    if (!view_in_flight_ && Clock::now() >= next_view_) view_in_flight_ = channel.send(request::View{});
  }

  detail::Channel channel;
  Listener listener;
  detail::CommandQueue commands{channel, listener};
  Match match;

 private:
  void take_in(protocol::Message& received) {
    std::visit([this](auto& which) { take(which); }, received);
  }

  void take(const message::Ok& ok) {
    if (commands.awaits(ok.id)) commands.accepted(ok);
  }

  void take(const message::Refused& refused) {
    const protocol::Error error(refused.code, refused.message);
    if (commands.awaits(refused.id)) {
      commands.refused(error);
    } else if (view_in_flight_ && refused.id == view_in_flight_) {
      view_in_flight_.reset();
      next_view_ = Clock::now() + detail::retry_pause;
    } else if (listener.on_refusal) {
      listener.on_refusal(error);
    }
  }

  void take(message::Snapshot& snapshot) {
    match.code = std::move(snapshot.match);
    match.players = std::move(snapshot.players);
    match.state = std::move(snapshot.state);
    rev_ = snapshot.rev;
    behind_ = false;
    view_in_flight_.reset();
  }

  void take(message::Update& update) {
    if (update.match != match.code || update.rev <= rev_) return;
    if (update.rev != rev_ + 1) behind_ = true;
    if (behind_) return;
    rev_ = update.rev;
    if (!update.players.empty()) match.players = std::move(update.players);
    for (const protocol::Event& event : update.events) {
      if (listener.on_event) listener.on_event(match, event);
      client::apply(match.state, event);
    }
  }

  std::int64_t rev_ = 0;
  // An update was missed, so the state is of no use until a snapshot comes.
  bool behind_ = false;
  std::optional<std::int64_t> view_in_flight_;
  Clock::time_point next_view_;
};

Client::Client(const protocol::Address& address) : session_(std::make_unique<Session>(address)) {}
Client::~Client() = default;

std::string Client::hello(const std::string& name) { return session_->ask(request::Hello{.name = name}).token; }
void Client::resume(const std::string& token) { session_->ask(request::Hello{.token = token}); }
std::vector<protocol::ScenarioInfo> Client::scenarios() { return session_->ask(request::Scenarios{}).scenarios; }

std::string Client::create(const std::string& scenario, const std::optional<std::string>& seed) {
  return session_->ask(request::Create{scenario, seed}).match;
}

void Client::join(const std::string& code) { session_->follow(request::Join{code}); }
void Client::spectate(const std::string& code) { session_->follow(request::Spectate{code}); }

void Client::command(protocol::Action action) {
  session_->commands.push(std::move(action));
  session_->send_due();
}

void Client::command(Intent intent) {
  session_->commands.push(std::move(intent));
  session_->send_due();
}

std::size_t Client::unanswered_commands() const { return session_->commands.size(); }
bool Client::poll(std::chrono::milliseconds timeout) { return session_->poll(timeout); }
void Client::listen(Listener listener) { session_->listener = std::move(listener); }
const protocol::Address& Client::address() const { return session_->channel.address(); }
const Match& Client::match() const { return session_->match; }

}  // namespace fray::client
