// All that uses Beast, which is slow to compile. It is instantiated once, over any Stream.
#include <boost/asio/io_context.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <fmt/core.h>

#include "fray/host/budget/memory_charge.hpp"
#include "fray/net/asio_loop.hpp"
#include "fray/net/http_port.hpp"
#include "fray/net/limits.hpp"
#include "fray/net/text_frames.hpp"

namespace fray::net {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace websocket = beast::websocket;
using beast::error_code;
using Message = beast::http::request<beast::http::string_body>;

// What is read of a body before its request's token has been checked.
constexpr std::size_t strangers_body_bytes = 4096;
// An HTTP connection with the largest header, both as it was read and as it was parsed.
constexpr std::size_t http_connection_bytes = (std::size_t{8} << 10) + (2 * limits::http_header_bytes);

// Beast keeps its tables until the connection closes, so they are small. Snapshots repeat themselves within a
// kilobyte, and a window 32 times as large would save only a thirtieth more.
constexpr int window_bits = 10;
constexpr int largest_window_bits = 15;
// Beside the window for inflating.
constexpr std::size_t compressor_bytes = std::size_t{24} << 10;

websocket::permessage_deflate compression_for(const Message& upgrade) {
  const std::string_view offer = upgrade[beast::http::field::sec_websocket_extensions];
  const bool can_limit_its_window = offer.find("client_max_window_bits") != std::string_view::npos;
  return {.server_enable = offer.find("permessage-deflate") != std::string_view::npos,
          .server_max_window_bits = window_bits,
          .client_max_window_bits = can_limit_its_window ? window_bits : largest_window_bits,
          // So the size of one message tells nothing of a secret in another.
          .server_no_context_takeover = true,
          // Clients then leave short messages as they are. In Node, compressing them took a third of a client's time.
          .client_no_context_takeover = true,
          .compLevel = 6,
          .memLevel = 3,
          .msg_size_threshold = limits::shortest_compressed_message_bytes};
}

// A Stream, as Asio's algorithms expect one.
class Wire {
 public:
  using executor_type = asio::io_context::executor_type;

  Wire(host::Loop& loop, StreamPointer stream) : loop_(&loop), stream_(std::move(stream)) {}

  executor_type get_executor() const { return static_cast<AsioLoop*>(loop_)->context().get_executor(); }
  Stream& stream() const { return *stream_; }

  // What follows the reads and writes that begin from now on waits for its turn there. Null for not waiting.
  void take_turns_on(std::shared_ptr<host::Loop> fair_loop) { fair_loop_ = std::move(fair_loop); }

  void move_to(host::Loop& loop) {
    loop_ = &loop;
    stream_->move_to(loop);
  }

  bool is_writing() const { return !after_write_.expired(); }

  // A WebSocket has two writers: itself, and Beast when it answers a ping or a close. The second waits for the first.
  void write(std::string_view bytes, Stream::Done done) {
    if (const auto waiting = after_write_.lock()) {
      *waiting = [this, bytes, done = std::move(done)] { write(bytes, done); };
      return;
    }
    const auto next = std::make_shared<host::Loop::Task>();
    after_write_ = next;
    stream_->write(bytes, [this, next, done = std::move(done)](Io result, std::size_t written) {
      after_write_.reset();
      if (*next) (*next)();
      done(result, written);
    });
  }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    asio::mutable_buffer first;
    for (auto one = asio::buffer_sequence_begin(buffers); one != asio::buffer_sequence_end(buffers); ++one) {
      if (first.size() == 0) first = *one;
    }
    stream_->read({static_cast<char*>(first.data()), first.size()}, completion(std::forward<Handler>(handler)));
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    // Joined, so that a header and its content leave in one packet.
    const auto bytes = std::make_shared<std::string>(beast::buffer_bytes(buffers), '\0');
    asio::buffer_copy(asio::buffer(*bytes), buffers);
    write(*bytes, completion(std::forward<Handler>(handler), bytes));
  }

  template <class Handler>
  friend void async_teardown(beast::role_type /*role*/, Wire& wire, Handler&& handler) {
    wire.stream_->finish([held = std::make_shared<std::decay_t<Handler>>(std::forward<Handler>(handler))](
                             Io /*result*/, std::size_t /*bytes*/) { (*held)(error_code()); });
  }

  friend void beast_close_socket(Wire& wire) { wire.stream_->close(); }

 private:
  template <class Handler>
  Stream::Done completion(Handler handler, const std::shared_ptr<void>& buffer = {}) const {
    return in_turn([held = std::make_shared<Handler>(std::move(handler)), buffer](Io result, std::size_t bytes) {
      const error_code failure = result == Io::ended ? error_code(asio::error::eof) : asio::error::connection_reset;
      (*held)(result == Io::done ? error_code() : failure, bytes);
    });
  }

  Stream::Done in_turn(Stream::Done done) const {
    if (!fair_loop_) return done;
    return [loop = fair_loop_, done = std::move(done)](Io result, std::size_t bytes) {
      loop->post([done, result, bytes] { done(result, bytes); });
    };
  }

  host::Loop* loop_;
  std::shared_ptr<host::Loop> fair_loop_;
  StreamPointer stream_;
  // The write under way owns it, so that a server that stops meanwhile leaves no cycle.
  std::weak_ptr<host::Loop::Task> after_write_;
};

// A message from the client is one line, and each line to it is one text message.
class WebSocket final : public Stream {
 public:
  WebSocket(Wire wire, Message upgrade)
      : socket_(std::move(wire)), upgrade_(std::make_unique<Message>(std::move(upgrade))) {
    socket_.auto_fragment(false);
    const websocket::permessage_deflate compression = compression_for(*upgrade_);
    socket_.set_option(compression);
    // A message is never held whole, and the limit on lines applies to it as it is inflated. But the rest of one that
    // is too long can be skipped only by inflating it.
    socket_.read_message_max(compression.server_enable ? limits::inflated_message_bytes : 0);
    if (compression.server_enable)
      held_bytes_ = compressor_bytes + (std::size_t{1} << compression.client_max_window_bits);
    socket_.set_option(websocket::stream_base::decorator(
        [](websocket::response_type& response) { response.set(beast::http::field::server, "fray"); }));
  }

  void open(Done done) override {
    socket_.async_accept(*upgrade_, Completion{std::move(done)});
    upgrade_.reset();
  }

  void read(std::span<char> into, Done done) override {
    socket_.async_read_some(asio::buffer(into.data(), into.size() - 1),
                            Completion{[this, into, done = std::move(done)](Io result, std::size_t bytes) {
                              // To JSON the two are alike: space between values, and a fault in a string.
                              std::ranges::replace(into.first(bytes), '\n', '\r');
                              if (result == Io::done && socket_.is_message_done()) into[bytes++] = '\n';
                              done(result, bytes);
                            }});
  }

  std::size_t write_at_once(std::string_view lines) override {
    Wire& wire = socket_.next_layer();
    frame(lines);
    if (frames_.bytes.empty() || wire.is_writing()) return 0;
    frames_.bytes.erase(0, wire.stream().write_at_once(frames_.bytes));
    return frames_.bytes.empty() ? forget_frames() : 0;
  }

  void write(std::string_view lines, Done done) override {
    if (frames_.bytes.empty()) frame(lines);
    if (frames_.bytes.empty()) return write_through_beast(lines, std::move(done));
    socket_.next_layer().write(frames_.bytes,
                               [this, lines, done = std::move(done)](Io result, std::size_t /*bytes*/) mutable {
                                 go_on(result, lines.substr(forget_frames()), std::move(done));
                               });
  }

  void finish(Done done) override {
    socket_.async_close(websocket::close_code::going_away, Completion{std::move(done)});
  }
  void close() override { socket_.next_layer().stream().close(); }
  // Beast compresses a frame at a time, and reads any number of frames that hold no request.
  void charge_to(const std::shared_ptr<host::Loop>& fair_loop) override {
    socket_.next_layer().take_turns_on(fair_loop);
  }
  std::size_t held_bytes() const override { return held_bytes_; }
  void move_to(host::Loop& loop) override { socket_.next_layer().move_to(loop); }

 private:
  struct Completion {
    void operator()(error_code error, std::size_t bytes = 0) const { done(error ? Io::failed : Io::done, bytes); }
    Done done;
  };

  // Beast would make a write of each line. It is left the large ones, those to compress, and refusing any after a
  // close.
  void frame(std::string_view lines) {
    if (!socket_.is_open()) return;
    frames_ = frame_lines(lines, held_bytes_ > 0 ? limits::shortest_compressed_message_bytes : most_framed_bytes);
  }

  // Returns how much of the lines they carried.
  std::size_t forget_frames() { return std::exchange(frames_, {}).line_bytes; }

  void go_on(Io result, std::string_view rest, Done done) {
    if (result != Io::done || rest.empty()) return done(result, 0);
    write(rest, std::move(done));
  }

  void write_through_beast(std::string_view lines, Done done) {
    const std::string_view line = lines.substr(0, lines.find('\n'));
    lines.remove_prefix(std::min(lines.size(), line.size() + 1));
    socket_.async_write(asio::buffer(line),
                        Completion{[this, lines, done = std::move(done)](Io result, std::size_t /*bytes*/) mutable {
                          go_on(result, lines, std::move(done));
                        }});
  }

  websocket::stream<Wire> socket_;
  std::unique_ptr<Message> upgrade_;
  // What is left to write of the first lines.
  TextFrames frames_;
  // 0 without compression.
  std::size_t held_bytes_ = 0;
};

class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(HttpPort& port, HttpCaller caller)
      : http_port_(port),
        loop_(caller.accepted.loop),
        wire_(loop_, std::move(caller.accepted.stream)),
        caller_(std::move(caller)),
        rate_(host::Allowance::per_second(caller_.requests_per_second)) {
    wire_.take_turns_on(caller_.fair_loop);
    if (caller_.share) memory_.emplace(caller_.share->account()).set(http_connection_bytes);
  }

  void start() {
    start_deadline(caller_.timeout - caller_.waited);
    if (const std::string first = std::move(caller_.first_bytes); !first.empty()) {
      buffer_.commit(asio::buffer_copy(buffer_.prepare(first.size()), asio::buffer(first)));
      return read();
    }
    wire_.stream().open([self = shared_from_this()](Io result, std::size_t /*bytes*/) {
      if (result != Io::done) return;
      self->is_plain_on_a_tls_port_ = self->caller_.accepted.is_tls_port && self->wire_.stream().binding().empty();
      self->read();
    });
  }

 private:
  void read() {
    is_head_ = false;
    parser_.emplace();
    parser_->header_limit(limits::http_header_bytes);
    parser_->body_limit(limits::http_body_bytes);
    beast::http::async_read_header(
        wire_, buffer_, *parser_,
        [self = shared_from_this()](error_code error, std::size_t) { error ? self->refuse(error) : self->screen(); });
  }

  // A stranger must not make us hold a large body.
  void screen() {
    if (parser_->is_done()) return take(parser_->release());
    const Message& message = parser_->get();
    const bool is_waiting =
        message.version() >= 11 && beast::iequals(message[beast::http::field::expect], "100-continue");
    const bool is_small = parser_->content_length().value_or(limits::http_body_bytes) <= strangers_body_bytes;
    if (is_small && !is_waiting) return read_body();
    http::Request request = request_of(message);
    if (lacks_tls(request)) return refuse(needs_tls());
    request.awaits_body = true;
    http_port_.answer(std::move(request), [self = shared_from_this(), is_waiting](http::Response response) {
      if (response.status != http::go_on) return self->refuse(std::move(response));
      if (!is_waiting) return self->read_body();
      self->wire_.stream().write("HTTP/1.1 100 Continue\r\n\r\n", [self](Io result, std::size_t /*bytes*/) {
        if (result == Io::done) self->read_body();
      });
    });
  }

  void read_body() {
    beast::http::async_read(wire_, buffer_, *parser_, [self = shared_from_this()](error_code error, std::size_t) {
      if (error) return self->refuse(error);
      self->take(self->parser_->release());
    });
  }

  http::Request request_of(const Message& message) const {
    http::Request request{.method = message.method_string(), .address = caller_.accepted.address, .loop = &loop_};
    request.set_target(message.target());
    for (const auto& field : message) {
      std::string name = field.name_string();
      for (char& letter : name) letter = beast::detail::ascii_tolower(letter);
      request.headers[name] = field.value();
    }
    return request;
  }

  // Balancers and orchestrators probe in plain text unless they are told otherwise, and these two hold no secret.
  bool lacks_tls(const http::Request& request) const {
    if (!is_plain_on_a_tls_port_) return false;
    return (request.path != "/healthz" && request.path != "/readyz") || request.headers.contains("upgrade");
  }

  static http::Response needs_tls() {
    return http::error_response({protocol::code::bad_request, "this port needs TLS, but for /healthz and /readyz"});
  }

  // And closes, since the rest of the request may be unread.
  void refuse(http::Response response) {
    response_ = {};
    response_.keep_alive(false);
    respond(std::move(response));
  }

  void refuse(error_code fault) {
    using beast::http::error;
    if (fault == error::end_of_stream || fault.category() != make_error_code(error::end_of_stream).category()) return;
    const bool too_large = fault == error::body_limit || fault == error::header_limit;
    refuse(http::error_response({too_large ? protocol::code::too_large : protocol::code::bad_request,
                                 "this port speaks HTTP and WebSocket: " + fault.message()}));
  }

  void take(Message message) {
    ++deadlines_;
    http::Request request = request_of(message);
    if (lacks_tls(request)) return refuse(needs_tls());
    request.body = std::move(message.body());
    response_ = {};
    response_.version(message.version());
    response_.keep_alive(message.keep_alive());
    is_head_ = request.method == "HEAD";
    if (!rate_.take(loop_.now())) return refuse(too_many_requests());
    if (websocket::is_upgrade(message)) {
      auto refusal = http_port_.refuse_upgrade(request);
      return refusal ? refuse(std::move(*refusal)) : upgrade(std::move(message));
    }
    if (caller_.is_over_quota) return refuse(http::error_response({protocol::code::unavailable, too_many_connections}));
    request_ = http_port_.open_request();
    http_port_.answer(std::move(request),
                      [self = shared_from_this()](http::Response response) { self->respond(std::move(response)); });
  }

  http::Response too_many_requests() const {
    http::Response response = http::error_response(
        {protocol::code::rate_limited, fmt::format("more than {} requests a second", caller_.requests_per_second)});
    response.headers["Retry-After"] = "1";
    return response;
  }

  void upgrade(Message message) {
    wire_.take_turns_on(nullptr);
    caller_.permit.reset();
    http_port_.upgraded(
        {loop_, std::make_unique<WebSocket>(std::move(wire_), std::move(message)), caller_.accepted.address},
        std::move(caller_.game_place));
  }

  void respond(http::Response response) {
    http_port_.responded(response.status);
    response_.result(response.status);
    response_.set(beast::http::field::content_type, response.content_type);
    for (const auto& [name, value] : response.headers) response_.set(name, value);
    if (response.status != http::not_modified)
      response_.content_length(response.body.size() + response.lasting_body.size());
    if (!is_head_) response_.body() = std::move(response.body);
    start_deadline(caller_.timeout);
    const std::string_view rest = is_head_ ? std::string_view() : response.lasting_body;
    beast::http::async_write(wire_, response_, [self = shared_from_this(), rest](error_code error, std::size_t) {
      if (error || rest.empty()) return self->end_response(!error);
      self->wire_.stream().write(rest,
                                 [self](Io result, std::size_t /*bytes*/) { self->end_response(result == Io::done); });
    });
  }

  void end_response(bool is_written) {
    request_.reset();
    if (!is_written) return;
    if (response_.keep_alive()) return read();
    wire_.stream().finish([self = shared_from_this()](Io /*result*/, std::size_t /*bytes*/) { self->discard_input(); });
  }

  // Closing with input unread would reset the link before the client has read its response.
  void discard_input() {
    buffer_.clear();
    wire_.async_read_some(buffer_.prepare(limits::http_header_bytes),
                          [self = shared_from_this()](error_code error, std::size_t) {
                            if (!error) self->discard_input();
                          });
  }

  // It holds until the next request has been read.
  void start_deadline(host::Duration delay) {
    loop_.at(loop_.now() + delay, [weak = weak_from_this(), which = ++deadlines_] {
      if (const auto self = weak.lock(); self && self->deadlines_ == which) self->wire_.stream().close();
    });
  }

  HttpPort& http_port_;
  host::Loop& loop_;
  Wire wire_;
  // Without its stream.
  HttpCaller caller_;
  host::Allowance rate_;
  std::optional<host::MemoryCharge> memory_;
  bool is_plain_on_a_tls_port_ = false;
  bool is_head_ = false;
  Permit request_;
  beast::flat_buffer buffer_;
  std::optional<beast::http::request_parser<beast::http::string_body>> parser_;
  beast::http::response<beast::http::string_body> response_;
  std::uint64_t deadlines_ = 0;
};

}  // namespace

void serve_http(HttpPort& port, HttpCaller caller) {
  std::make_shared<HttpConnection>(port, std::move(caller))->start();
}

}  // namespace fray::net
