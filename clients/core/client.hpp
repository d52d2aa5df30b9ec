#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "fray/client/connection.hpp"
#include "fray/client/match.hpp"
#include "fray/protocol/address.hpp"
#include "fray/protocol/requests.hpp"

namespace fray::client {

struct Options {
  // For a server that asks guests for one.
  std::string password;
  // With TLS: the authorities to trust in place of the system's.
  std::string ca_file;
  // For players with JWTs, which expire: asked for a current one before each reconnection.
  std::function<std::string()> fresh_token;
  // How long to go on reconnecting. With 0, a lost link is final.
  std::chrono::milliseconds reconnect_for = std::chrono::minutes(5);
  // Keeps `Match::presence` up to date.
  bool presence = false;
  // `on_notice` gets a `YourTurn` when a turn opens in another of the player's matches. It tells nothing of turns that
  // opened while the link was down, so look at `own_matches` after each connection.
  bool turns = false;
};

enum class Link : std::uint8_t { connected, reconnecting, closed };

struct Answer {
  // Empty if the request was accepted. It is `unavailable` if the link broke, and the outcome is then unknown.
  std::optional<protocol::Error> refusal;
  protocol::message::Ok ok;
  // As the server sent it, for the fields that `ok` lacks.
  std::string json;
};

// Called from within the Client, which they must not call back.
struct Listener {
  // Before the event is applied, so that the match still holds what the event removes.
  std::function<void(const Match&, const protocol::Event&)> on_event;
  // That command did not run, and will not.
  std::function<void(const protocol::Error&, const protocol::Action&)> on_refusal;
  // The server could not take a command just now. The client sends it again until it does.
  std::function<void(const protocol::Error&)> on_delay;
  std::function<void(Link)> on_link;
  // The client has reconnected, but the server refused to let it back into the match.
  std::function<void(const protocol::Error&)> on_shut_out;
  // News beside the battle, such as chat, once the match holds what it says.
  std::function<void(const Match&, const protocol::Notice&)> on_notice;
  // The state has been replaced as a whole: on joining, after a broken link, or by a jump in a recording.
  std::function<void(const Match&)> on_snapshot;
};

// Tells a seat's code from a match's, so that one field can take either.
bool is_seat_code(std::string_view typed);

// One player's session with a server, for one thread at a time. After hello it reconnects by itself. Any call
// throws ConnectionError once it has given up.
class Client {
 public:
  explicit Client(const protocol::Address& address, Options options = {});
  Client(Client&& other) noexcept;
  Client& operator=(Client&& other) noexcept;
  ~Client();

  // These wait for the answer, and throw protocol::Error if it is a refusal.

  // Returns the token with which `hello_again` is the same player again.
  std::string hello(const std::string& name);
  // Also takes a JWT.
  void hello_again(const std::string& token);
  std::vector<protocol::ScenarioInfo> scenarios();
  // Returns the match's code.
  std::string create(const std::string& scenario, const std::optional<std::string>& seed = {});
  void join(const std::string& code);
  void spectate(const std::string& code);
  // The secret with which `claim_seat` takes this client's seat over on another machine.
  std::string seat_code();
  void claim_seat(const std::string& seat_code);
  // What an action would do. It changes nothing, and throws the error that the command would get. With `queue` it
  // works out of turn too, as things stand.
  protocol::Preview preview(protocol::Action action, bool queue = false);
  // The same for an action without its aim: one for each legal aim, nearest first. If that is much work, the furthest
  // are left out.
  std::vector<protocol::Preview> preview_every_aim(protocol::Action action, bool queue = false);
  // All in which a seat is this player's, newest first, with whose turn it is, the deadline and the result.
  std::vector<protocol::MatchInfo> own_matches();
  // Tells the server's operator that something went wrong here: see `Match::mark_here`.
  void mark(const std::string& note = {});
  // The text of a `.fray` file, for a finished match of this player's. `save_recording` writes it.
  std::string recording(const std::string& code);
  // Any request but a command. If it takes a seat, spectates or watches, the client follows that match.
  Answer ask(const protocol::Request& request);

  // These return at once. Commands are sent in order, each when the one before it has been answered.
  // With `queue`, the server keeps the command for the seat's next turn. Other requests overtake the commands that
  // wait, and joining or leaving a match drops them.
  void command(protocol::Action action, bool queue = false);
  std::size_t unanswered_commands() const;
  // `ask`, without the wait. `done` is called as a Listener is.
  void send(protocol::Request request, std::function<void(const Answer&)> done = {});
  // Stops following, so that a reconnection does not join the match again. It tells the server nothing.
  void forget_match();

  // Takes in what has arrived, waiting up to `timeout` for the first message. Returns whether anything came, or the
  // link changed.
  bool poll(std::chrono::milliseconds timeout = {});
  void listen(Listener listener);

  const protocol::Address& address() const;
  const Match& match() const;
  Link link() const;

 private:
  class Session;
  std::unique_ptr<Session> session_;
};

}  // namespace fray::client
