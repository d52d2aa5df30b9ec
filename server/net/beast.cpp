// All that uses Beast, which is slow to compile. It is instantiated once, over any Stream.
#include <boost/asio/io_context.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "fray/net/asio_loop.hpp"
#include "fray/net/http_port.hpp"
#include "fray/net/limits.hpp"

namespace fray::net {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace websocket = beast::websocket;
using beast::error_code;
using Message = beast::http::request<beast::http::string_body>;

// What is read of a body before its request's token has been checked.
constexpr std::size_t strangers_body_bytes = 4096;

// A Stream, as Asio's algorithms expect one.
class Wire {
 public:
  using executor_type = asio::io_context::executor_type;

  Wire(host::Loop& loop, StreamPointer stream) : loop_(&loop), stream_(std::move(stream)) {}

  executor_type get_executor() const { return static_cast<AsioLoop*>(loop_)->context().get_executor(); }
  Stream& stream() const { return *stream_; }

  void move_to(host::Loop& loop) {
    loop_ = &loop;
    stream_->move_to(loop);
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
    stream_->write(*bytes, completion(std::forward<Handler>(handler), bytes));
  }

  template <class Handler>
  friend void async_teardown(beast::role_type /*role*/, Wire& wire, Handler&& handler) {
    wire.stream_->finish([held = std::make_shared<std::decay_t<Handler>>(std::forward<Handler>(handler))](
                             Io /*result*/, std::size_t /*bytes*/) { (*held)(error_code()); });
  }

  friend void beast_close_socket(Wire& wire) { wire.stream_->close(); }

 private:
  template <class Handler>
  static Stream::Done completion(Handler handler, const std::shared_ptr<void>& buffer = {}) {
    return [held = std::make_shared<Handler>(std::move(handler)), buffer](Io result, std::size_t bytes) {
      const error_code failure = result == Io::ended ? error_code(asio::error::eof) : asio::error::connection_reset;
      (*held)(result == Io::done ? error_code() : failure, bytes);
    };
  }

  host::Loop* loop_;
  StreamPointer stream_;
};

// A message from the client ends a line, and each line to it is one text message.
class WebSocket final : public Stream {
 public:
  WebSocket(Wire wire, Message upgrade)
      : socket_(std::move(wire)), upgrade_(std::make_unique<Message>(std::move(upgrade))) {
    socket_.auto_fragment(false);
    // A message is never held whole, and the limit on lines applies.
    socket_.read_message_max(0);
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
                              if (result == Io::done && socket_.is_message_done()) into[bytes++] = '\n';
                              done(result, bytes);
                            }});
  }

  void write(std::string_view lines, Done done) override {
    const std::string_view line = lines.substr(0, lines.find('\n'));
    lines.remove_prefix(std::min(lines.size(), line.size() + 1));
    socket_.async_write(asio::buffer(line),
                        Completion{[this, lines, done = std::move(done)](Io result, std::size_t bytes) mutable {
                          if (result != Io::done || lines.empty()) return done(result, bytes);
                          write(lines, std::move(done));
                        }});
  }

  void finish(Done done) override {
    socket_.async_close(websocket::close_code::going_away, Completion{std::move(done)});
  }
  void close() override { socket_.next_layer().stream().close(); }
  void move_to(host::Loop& loop) override { socket_.next_layer().move_to(loop); }

 private:
  struct Completion {
    void operator()(error_code error, std::size_t bytes = 0) const { done(error ? Io::failed : Io::done, bytes); }
    Done done;
  };

  websocket::stream<Wire, false> socket_;
  std::unique_ptr<Message> upgrade_;
};

class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(HttpPort& port, AcceptedStream accepted, Permit permit)
      : http_port_(port),
        loop_(accepted.loop),
        wire_(loop_, std::move(accepted.stream)),
        address_(std::move(accepted.address)),
        has_tls_port_(accepted.is_tls_port),
        permit_(std::move(permit)) {}

  void start() {
    start_deadline();
    wire_.stream().open([self = shared_from_this()](Io result, std::size_t /*bytes*/) {
      if (result != Io::done) return;
      self->is_plain_on_a_tls_port_ = self->has_tls_port_ && self->wire_.stream().binding().empty();
      self->read();
    });
  }

 private:
  void read() {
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
    http::Request request{.method = message.method_string(), .address = address_, .loop = &loop_};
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
    if (websocket::is_upgrade(message)) {
      if (auto refusal = http_port_.refuse_upgrade(request)) return respond(std::move(*refusal));
      return http_port_.upgraded({loop_, std::make_unique<WebSocket>(std::move(wire_), std::move(message)), address_});
    }
    request_ = http_port_.open_request();
    const bool head = request.method == "HEAD";
    http_port_.answer(std::move(request), [self = shared_from_this(), head](http::Response response) {
      self->respond(std::move(response), head);
    });
  }

  void respond(http::Response response, bool head = false) {
    http_port_.responded(response.status);
    response_.result(response.status);
    response_.set(beast::http::field::content_type, response.content_type);
    for (const auto& [name, value] : response.headers) response_.set(name, value);
    response_.content_length(response.body.size());
    if (!head) response_.body() = std::move(response.body);
    start_deadline();
    beast::http::async_write(wire_, response_, [self = shared_from_this()](error_code error, std::size_t) {
      self->request_.reset();
      if (error) return;
      if (self->response_.keep_alive()) return self->read();
      self->wire_.stream().finish([self](Io /*result*/, std::size_t /*bytes*/) { self->discard_input(); });
    });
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
  void start_deadline() {
    loop_.at(loop_.now() + http_port_.timeout(), [weak = weak_from_this(), which = ++deadlines_] {
      if (const auto self = weak.lock(); self && self->deadlines_ == which) self->wire_.stream().close();
    });
  }

  HttpPort& http_port_;
  host::Loop& loop_;
  Wire wire_;
  std::string address_;
  bool has_tls_port_;
  bool is_plain_on_a_tls_port_ = false;
  Permit permit_;
  Permit request_;
  beast::flat_buffer buffer_;
  std::optional<beast::http::request_parser<beast::http::string_body>> parser_;
  beast::http::response<beast::http::string_body> response_;
  std::uint64_t deadlines_ = 0;
};

}  // namespace

void serve_http(HttpPort& port, AcceptedStream accepted, Permit permit) {
  std::make_shared<HttpConnection>(port, std::move(accepted), std::move(permit))->start();
}

}  // namespace fray::net
