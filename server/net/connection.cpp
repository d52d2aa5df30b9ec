#include "fray/net/connection.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>
#include <spdlog/spdlog.h>

#include "fray/host/session.hpp"

namespace fray::net {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;

// Each is listed in docs/limits.md.
constexpr std::size_t outbox_pause_bytes = std::size_t{1} << 20;
constexpr std::size_t outbox_drop_bytes = std::size_t{8} << 20;

constexpr std::size_t read_bytes = 2048;

class Connection final : public host::Session {
 public:
  Connection(host::Host& host, AsioLoop& loop, Socket socket) : Session(host, loop), socket_(std::move(socket)) {}

  // Answers what has been read, writes, and reads on: as far as each can go without waiting.
  void pump() {
    if (!socket_.is_open()) return;
    pump_due_ = true;
    const bool wants_more = take_lines();
    pump_due_ = false;
    if (!writing_ && !outbox_.empty()) write();
    if (!wants_more || reading_) return;
    if (!input_ended_) return read();
    if (!writing_) close();
  }

 private:
  std::shared_ptr<Connection> self() { return std::static_pointer_cast<Connection>(shared_from_this()); }

  bool take_lines() {
    while (!busy() && outbox_.size() < outbox_pause_bytes) {
      const auto line = lines_.next();
      if (!line) return true;
      receive(*line);
    }
    return false;
  }

  void send(std::string_view lines) override {
    if (!socket_.is_open()) return;
    if (outbox_.size() > outbox_drop_bytes) {
      spdlog::warn("dropped a client that stopped reading");
      return close();
    }
    outbox_ += lines;
    resume();
  }

  // Later, so that an update and its answer leave in one write.
  void resume() override {
    if (!std::exchange(pump_due_, true)) asio::post(socket_.get_executor(), [self = self()] { self->pump(); });
  }

  void read() {
    reading_ = true;
    socket_.async_read_some(asio::buffer(chunk_), [self = self()](error_code error, std::size_t size) {
      self->reading_ = false;
      if (error && error != asio::error::eof) return self->close();
      // A client that has closed its half, as `nc` does, still gets its answers.
      self->input_ended_ = error == asio::error::eof;
      self->lines_.feed(self->input_ended_ ? "\n" : std::string_view(self->chunk_.data(), size));
      self->pump();
    });
  }

  void write() {
    writing_ = true;
    std::swap(outbox_, in_flight_);
    asio::async_write(socket_, asio::buffer(in_flight_), [self = self()](error_code error, std::size_t /*size*/) {
      self->writing_ = false;
      self->in_flight_.clear();
      if (self->in_flight_.capacity() > read_bytes) self->in_flight_.shrink_to_fit();
      error ? self->close() : self->pump();
    });
  }

  void close() {
    error_code ignored;
    socket_.close(ignored);
    // Later, since a match may be in the middle of telling its followers something.
    asio::post(socket_.get_executor(), [self = self()] { self->end(); });
  }

  Socket socket_;
  protocol::LineSplitter lines_{protocol::longest_request_bytes};
  std::array<char, read_bytes> chunk_{};
  std::string outbox_;
  std::string in_flight_;
  bool reading_ = false;
  bool writing_ = false;
  bool pump_due_ = false;
  bool input_ended_ = false;
};

}  // namespace

void serve_connection(host::Host& host, AsioLoop& loop, Socket socket) {
  error_code gone;
  socket.set_option(asio::ip::tcp::no_delay(true), gone);
  socket.set_option(asio::socket_base::keep_alive(true), gone);
  std::make_shared<Connection>(host, loop, std::move(socket))->pump();
}

}  // namespace fray::net
