#pragma once

#include <array>
#include <vector>

#include "fray/host/base/state_machine.hpp"
#include "fray/host/budget/memory_charge.hpp"
#include "fray/host/session/session.hpp"
#include "fray/net/connection_quota.hpp"
#include "fray/net/first_bytes.hpp"
#include "fray/net/listener.hpp"
#include "fray/net/movable_loop.hpp"
#include "fray/net/outbox.hpp"

namespace fray::net {

class Connections;
class HttpPort;

struct Arrival {
  AcceptedStream accepted;
  Permit permit;
  bool is_over_quota = false;
  // What serves it if its first bytes are HTTP. Null for a WebSocket, which has only lines.
  HttpPort* page_port = nullptr;
};

enum class ConnectionState : std::uint8_t {
  // In the TLS or WebSocket handshake.
  opening,
  open,
  // It is dismissed, and its last line is in the outbox.
  saying_bye,
  // It has written all that it will, and waits for the client to close too.
  finished,
  closed,
};

inline constexpr auto connection_transitions = [] {
  using enum ConnectionState;
  return std::to_array<host::Transitions<ConnectionState>>({
      {opening, "an opening connection", {open, closed}},
      {open, "an open connection", {saying_bye, finished, closed}},
      {saying_bye, "a connection that says bye", {finished, closed}},
      {finished, "a finished connection", {closed}},
      {closed, "a closed connection", {}},
  });
}();

// A session over a stream: reads its lines, bounds what waits to be written, and finds out when the client has gone.
// `Connections` owns it until it closes. It lives on its `MovableLoop`, which moves to the thread of its match.
class Connection final : public host::Session {
 public:
  Connection(Connections& connections, std::shared_ptr<MovableLoop> loop, Arrival arrival);

  void start();
  // Answers the request in hand, says why it closes, and closes.
  void dismiss(std::string_view reason, std::string_view message);

 private:
  using State = ConnectionState;

  // Until it is known whether the client speaks lines or HTTP.
  struct Undecided {
    HttpPort& page_port;
    host::Loop& stream_loop;
    host::Time since;
    FirstBytes first_bytes;
  };

  void send(std::string_view lines) override;
  void send_shared(const host::SharedLines& lines) override;
  void send_own(std::string lines) override;
  void resume() override;
  bool is_dismissed() const override { return !bye_.empty(); }
  void greeted(bool wants_heartbeats) override;
  void refused(const protocol::Error& error) override;
  void follows_match_on(host::FairQueue& queue) override { match_queue_ = &queue; }

  // Returns false if it is closed, or is closed now for not reading.
  bool takes_more();
  void count_memory();
  void count_unsent(std::size_t bytes);
  void drop(std::string_view why);
  void pump();
  bool move_to_match();
  bool take_lines();
  bool becomes_link(std::string_view line);
  void read();
  void take_first_bytes(std::string_view bytes);
  void become_http();
  void check_quota();
  void write();
  void say_bye();
  void finish();
  void close();
  void check_greeted();
  void beat();
  void after(host::Duration delay, void (Connection::*step)());
  std::shared_ptr<Connection> self() { return std::static_pointer_cast<Connection>(shared_from_this()); }

  Connections& connections_;
  std::shared_ptr<MovableLoop> loop_;
  // Where it will move to as soon as no read or write is under way.
  host::FairQueue* match_queue_ = nullptr;
  StreamPointer stream_;
  Permit permit_;
  std::unique_ptr<Undecided> undecided_;
  bool is_over_quota_;
  host::StateMachine<connection_transitions> state_{State::opening};
  protocol::LineSplitter lines_{protocol::longest_request_bytes};
  // Room for a command. It grows once a read has filled it.
  std::vector<char> chunk_ = std::vector<char>(192);
  Outbox outbox_;
  host::MemoryCharge memory_;
  // The unsent bytes that its account has been told of.
  std::int64_t unsent_ = 0;
  // The last line, once the connection is dismissed.
  std::string bye_;
  // When the request in hand was read.
  std::optional<host::Time> asked_;
  int silent_beats_ = 0;
  bool wants_heartbeats_ = false;
  bool beating_ = false;
  bool reading_ = false;
  bool writing_ = false;
  bool moving_ = false;
  bool pump_due_ = false;
  // It has lines left, and has let others have their turn.
  bool is_cut_short_ = false;
  bool input_ended_ = false;
};

}  // namespace fray::net
