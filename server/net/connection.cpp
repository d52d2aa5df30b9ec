#include "fray/net/connection.hpp"

#include <spdlog/spdlog.h>

#include "fray/host/base/slices.hpp"
#include "fray/host/cluster/cluster.hpp"
#include "fray/net/cluster/wires.hpp"
#include "fray/net/connections.hpp"
#include "fray/protocol/link.hpp"
#include "fray/support/json_writer.hpp"
#include "fray/support/text.hpp"

namespace fray::net {
namespace {

namespace bye = protocol::bye;

// Requests wait once the outbox is this part of its limit.
constexpr std::size_t pause_divisor = 8;
// What it holds beside its buffers, with room for a TLS session's.
constexpr std::size_t own_bytes = std::size_t{8} << 10;
constexpr std::size_t large_chunk_bytes = 2048;
// With less than this unsent, a connection is not to blame for a lack of memory.
constexpr std::size_t harmless_backlog_bytes = std::size_t{64} << 10;

}  // namespace

Connection::Connection(Connections& connections, std::shared_ptr<MovableLoop> loop, Arrival arrival)
    : Session(connections.host().services(), *loop, loop->share()),
      connections_(connections),
      loop_(std::move(loop)),
      stream_(std::move(arrival.accepted.stream)),
      permit_(std::move(arrival.permit)),
      is_over_quota_(arrival.is_over_quota),
      memory_(share()->account()) {
  stream_->charge_to(loop_);
  if (arrival.page_port == nullptr) return;
  undecided_ = std::make_unique<Undecided>(Undecided{*arrival.page_port, arrival.accepted.loop, loop_->now()});
}

void Connection::start() {
  after(connections_.settings().hello_time, &Connection::check_greeted);
  stream_->open([self = self()](Io result, std::size_t /*bytes*/) {
    if (result != Io::done || !self->state_.is(State::opening)) return self->close();
    self->state_.become(State::open);
    self->resume();
  });
  if (!undecided_) return check_quota();
  if (is_over_quota_) after(limits::refusal_wait, &Connection::check_quota);
}

void Connection::check_quota() {
  if (is_over_quota_) dismiss(bye::full, too_many_connections);
}

void Connection::dismiss(std::string_view reason, std::string_view message) {
  if (!bye_.empty() || !state_.is(State::opening, State::open)) return;
  spdlog::debug("dismissed a client at {}: {}", address(), message);
  connections_.metrics().dismissed(reason);
  JsonWriter out(bye_);
  out.line([&] {
    out.field("type", bye::type);
    out.field("reason", reason);
    out.field("message", message);
  });
  if (state_.is(State::opening)) return after(limits::bye_time, &Connection::close);
  pump();
}

void Connection::send(std::string_view lines) {
  if (!takes_more()) return;
  outbox_.add(lines);
  connections_.metrics().sent(lines.size());
  resume();
}

void Connection::send_shared(const host::SharedLines& lines) {
  if (!takes_more()) return;
  outbox_.add(lines);
  connections_.metrics().sent(lines->size());
  resume();
}

void Connection::send_own(std::string lines) {
  if (!takes_more()) return;
  connections_.metrics().sent(lines.size());
  // With no request in hand there is no answer to wait for, and a short write costs little more than a task for it.
  const bool goes_at_once =
      reading_ && !busy() && !writing_ && !pump_due_ && lines.size() < limits::shortest_compressed_message_bytes;
  outbox_.adopt(std::move(lines));
  if (goes_at_once) return write();
  resume();
}

bool Connection::takes_more() {
  // With no write under way the client is not to blame: one large message has only just been queued.
  if (state_.is(State::open) && writing_ && outbox_.waiting_bytes() > connections_.settings().outbox_bytes) {
    drop("stopped reading");
  }
  count_memory();
  return state_.is(State::open);
}

void Connection::count_memory() {
  if (state_.is(State::closed)) return;
  // In steps, so that ordinary traffic changes nothing.
  const auto in_steps = [](std::size_t bytes) { return bytes / own_bytes * own_bytes; };
  const std::size_t input_bytes = undecided_ ? undecided_->first_bytes.bytes() : lines_.bytes();
  memory_.set(own_bytes + stream_->held_bytes() + in_steps(outbox_.bytes() + input_bytes));
  count_unsent(in_steps(outbox_.bytes()));
  if (outbox_.bytes() <= harmless_backlog_bytes || !writing_ || !account().has_too_much_unsent(unsent_)) return;
  drop("reads too slowly for the memory that its address may hold");
}

void Connection::count_unsent(std::size_t bytes) {
  const auto next = static_cast<std::int64_t>(bytes);
  if (next != unsent_) account().add_unsent(next - std::exchange(unsent_, next));
}

void Connection::drop(std::string_view why) {
  spdlog::warn("dropped a client at {} that {}", address(), why);
  connections_.metrics().dismissed("slow_reader");
  close();
}

// Pumps in a later task, so that an update and its answer leave in one write.
void Connection::resume() {
  // It lives until the task that `close` posts, which comes after this one. A plain pointer takes no allocation.
  if (!state_.is(State::closed) && !std::exchange(pump_due_, true)) loop().post([this] { pump(); });
}

void Connection::greeted(bool wants_heartbeats) {
  spdlog::debug("player {} at {} is {}", player()->id, address(), quote(player()->name));
  wants_heartbeats_ = wants_heartbeats;
  if (wants_heartbeats && !std::exchange(beating_, true))
    after(connections_.host().settings().heartbeat, &Connection::beat);
}

void Connection::refused(const protocol::Error& error) { connections_.metrics().refused(error.code()); }

// Answers what has been read, writes, and reads on: as far as each can go without waiting.
void Connection::pump() {
  if (state_.is(State::opening, State::closed) || moving_ || move_to_match()) return;
  pump_due_ = true;
  const bool wants_more = take_lines();
  pump_due_ = false;
  if (state_.is(State::closed)) return;
  if (std::exchange(is_cut_short_, false)) resume();
  if (state_.is(State::open) && !bye_.empty() && !busy()) say_bye();
  if (!writing_ && !outbox_.empty()) {
    write();
    // It had stopped taking lines for want of room.
    if (!writing_ && !wants_more && !busy()) resume();
  }
  count_memory();
  if (state_.is(State::closed)) return;
  if (wants_more && !reading_ && !input_ended_) read();
  if (writing_ || !outbox_.empty()) return;
  if (state_.is(State::finished)) {
    if (input_ended_) close();
  } else if (state_.is(State::saying_bye) || (wants_more && input_ended_)) {
    finish();
  }
}

// Moves to its match's thread, where a command and its update are plain calls. Returns whether a move has begun.
bool Connection::move_to_match() {
  if (match_queue_ == nullptr || reading_ || writing_ || !loop_->is_current()) return false;
  host::FairQueue& next = *std::exchange(match_queue_, nullptr);
  if (loop_->is_in(next)) return false;
  moving_ = true;
  loop_->move_to(next, [self = self(), &next] {
    host::require(!self->reading_ && !self->writing_, "a stream moves only while nothing is under way");
    self->moving_ = false;
    self->stream_->move_to(next.loop());
    self->pump();
  });
  return true;
}

// Returns whether it has run out of lines.
bool Connection::take_lines() {
  for (host::Slice slice(loop()); !busy();) {
    if (asked_) connections_.metrics().answered(loop().now() - *std::exchange(asked_, {}));
    if (bye_.empty() && outbox_.waiting_bytes() >= connections_.settings().outbox_bytes / pause_divisor) break;
    const auto line = lines_.next();
    if (!line) return true;
    // A dismissed client's input is still read: closing with some unread would reset the link, and lose the last lines.
    // While the server drains, its dismissal may still be waiting for its turn.
    if (!bye_.empty() || connections_.is_draining()) continue;
    if (!player() && becomes_link(line->text)) break;
    asked_ = loop().now();
    receive(*line);
    if (busy() || slice.has_room()) continue;
    is_cut_short_ = true;
    break;
  }
  return false;
}

// Other nodes call on the game port, so a cluster needs no other.
bool Connection::becomes_link(std::string_view line) {
  host::cluster::Cluster* cluster = connections_.host().cluster();
  if (cluster == nullptr || reading_ || writing_ || !host::cluster::is_greeting(line)) return false;
  cluster->receive(wire_over(cluster->current_loop(), std::move(stream_)), std::string(line), std::move(permit_));
  close();
  return true;
}

void Connection::read() {
  host::require(!reading_ && !moving_ && !input_ended_, "a connection has one read at a time, on a settled loop");
  reading_ = true;
  stream_->read(chunk_, [self = self()](Io result, std::size_t bytes) {
    self->reading_ = false;
    if (result == Io::failed) return self->close();
    self->silent_beats_ = 0;
    self->connections_.metrics().received(bytes);
    // A client that has closed its half, as `nc` does, still gets its answers.
    self->input_ended_ = result == Io::ended;
    const std::string_view input = self->input_ended_ ? "\n" : std::string_view(self->chunk_.data(), bytes);
    self->undecided_ ? self->take_first_bytes(input) : self->lines_.feed(input);
    // A WebSocket keeps the last byte for a line's end.
    if (bytes + 1 >= self->chunk_.size()) self->chunk_.resize(large_chunk_bytes);
    // In a later task: to read all sockets, then run all rules, then write keeps the code of each in the cache.
    self->resume();
  });
}

void Connection::take_first_bytes(std::string_view bytes) {
  const Speech speech = undecided_->first_bytes.add(bytes);
  if (speech == Speech::unknown) return;
  // The lines of a client that is dismissed already are thrown away, whatever they are.
  if (speech == Speech::http && bye_.empty() && state_.is(State::open)) return become_http();
  lines_.feed(undecided_->first_bytes.take());
  undecided_.reset();
  check_quota();
}

void Connection::become_http() {
  host::require(!reading_ && !writing_, "a stream is handed over only while nothing is under way");
  connections_.serve_page(undecided_->page_port, {.accepted = {undecided_->stream_loop, std::move(stream_), address()},
                                                  .permit = std::move(permit_),
                                                  .first_bytes = undecided_->first_bytes.take(),
                                                  .waited = loop().now() - undecided_->since,
                                                  .is_over_quota = is_over_quota_,
                                                  .share = share()});
  close();
}

void Connection::write() {
  host::require(!writing_ && !moving_, "a connection has one write at a time, on a settled loop");
  host::require(state_.is(State::open, State::saying_bye), "a connection writes nothing after its end");
  outbox_.remove(stream_->write_at_once(outbox_.next()));
  if (!outbox_.has_unfinished()) {
    // The next large message is a task of its own.
    if (!outbox_.empty()) resume();
    return;
  }
  writing_ = true;
  stream_->write(outbox_.next(), [self = self()](Io result, std::size_t /*bytes*/) {
    self->writing_ = false;
    self->outbox_.remove(self->outbox_.next().size());
    if (result != Io::done) return self->close();
    self->resume();
  });
}

void Connection::say_bye() {
  host::require(!busy(), "a connection answers its open request before it says bye");
  outbox_.add(bye_);
  state_.become(State::saying_bye);
  after(limits::bye_time, &Connection::close);
}

void Connection::finish() {
  host::require(!writing_ && outbox_.empty(), "a connection finishes only once all is written");
  state_.become(State::finished);
  writing_ = true;
  stream_->finish([self = self()](Io /*result*/, std::size_t /*bytes*/) {
    self->writing_ = false;
    self->pump();
  });
}

void Connection::close() {
  if (state_.is(State::closed)) return;
  state_.become(State::closed);
  if (stream_) stream_->close();
  permit_.reset();
  count_unsent(0);
  // Later, since a match may be in the middle of telling its followers something.
  loop().post([self = self()] {
    self->end();
    self->connections_.forget(self);
  });
}

void Connection::check_greeted() {
  if (!player()) dismiss(bye::timeout, "no hello came in time");
}

void Connection::beat() {
  beating_ = wants_heartbeats_ && state_.is(State::open);
  if (!beating_) return;
  // Silence counts only while we are listening.
  if (reading_ && ++silent_beats_ > protocol::heartbeats_missed)
    return dismiss(bye::timeout, "the link has gone silent");
  send(fmt::format("{{\"type\":\"{}\"}}\n", protocol::heartbeat_type));
  after(connections_.host().settings().heartbeat, &Connection::beat);
}

void Connection::after(host::Duration delay, void (Connection::*step)()) {
  loop().at(loop().now() + delay, [weak = std::weak_ptr(self()), step] {
    if (const auto connection = weak.lock()) std::invoke(step, *connection);
  });
}

}  // namespace fray::net
