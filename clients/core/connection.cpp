#include "fray/client/connection.hpp"

#include <array>

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/error.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/write.hpp>
#include <fmt/format.h>

#include "fray/client/detail/deadline.hpp"
#include "fray/protocol/framing.hpp"
#include "fray/support/text.hpp"

namespace fray::client {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;
using Clock = std::chrono::steady_clock;
using Socket = tcp::socket::rebind_executor<asio::io_context::executor_type>::other;

constexpr std::size_t longest_message_bytes = std::size_t{512} << 20;
constexpr std::chrono::seconds connect_timeout{10};
constexpr std::chrono::seconds send_timeout{30};

asio::ssl::context trusting(const std::string& ca_file) {
  asio::ssl::context context(asio::ssl::context::tls_client);
  SSL_CTX_set_min_proto_version(context.native_handle(), TLS1_2_VERSION);
  context.set_verify_mode(asio::ssl::verify_peer);
  if (ca_file.empty()) {
    context.set_default_verify_paths();
  } else if (SSL_CTX_load_verify_file(context.native_handle(), ca_file.c_str()) != 1) {
    throw ConnectionError(fmt::format("Cannot read a PEM certificate from {}.", printable(ca_file)));
  }
  return context;
}

void expect_host(SSL* tls, const std::string& host) {
  if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(tls), host.c_str()) == 1) return;
  if (SSL_set1_host(tls, host.c_str()) != 1 || SSL_set_tlsext_host_name(tls, host.c_str()) != 1) {
    throw ConnectionError(fmt::format("No certificate can name the host {}.", quote(host)));
  }
}

}  // namespace

class Connection::Link {
 public:
  Link(const protocol::Address& address, const std::string& ca_file) : server_(printable(address.text())) {
    if (address.tls) {
      asio::ssl::context trust = trusting(ca_file);
      expect_host(tls_.emplace(socket_, trust).native_handle(), address.host);
    }
    // A number needs no look-up, and so no resolver thread.
    error_code not_a_number;
    const asio::ip::address number = asio::ip::make_address(address.host, not_a_number);
    if (!not_a_number) {
      connect({{number, address.port}});
      return;
    }
    resolver_.async_resolve(address.host, std::to_string(address.port),
                            [this](error_code error, const tcp::resolver::results_type& found) {
                              if (error) return finish(error);
                              connect({found.begin(), found.end()});
                            });
  }

  bool await_open(std::chrono::milliseconds timeout) {
    if (open_) return true;
    const Clock::time_point deadline = std::min(detail::deadline_after(timeout), open_by_);
    while (!result_ && run_one(deadline)) {
    }
    if (!result_ && Clock::now() < open_by_) return false;
    if (const error_code error = result_.value_or(asio::error::timed_out)) throw not_opened(error);
    last_heard = Clock::now();
    open_ = true;
    return true;
  }

  void send(std::string_view bytes) {
    result_.reset();
    const auto done = [this](error_code error, std::size_t /*size*/) { finish(error); };
    with_stream([&](auto& stream) { asio::async_write(stream, asio::buffer(bytes), done); });
    const Clock::time_point deadline = Clock::now() + send_timeout;
    while (!result_) {
      if (run_one(deadline)) continue;
      // The operation must end here, while its caller's buffer is still alive.
      socket_.close();
      context_.run();
      result_ = asio::error::timed_out;
    }
    if (*result_) throw lost(*result_);
  }

  std::optional<std::string> receive(std::chrono::milliseconds timeout) {
    const Clock::time_point deadline = detail::deadline_after(timeout);
    for (;;) {
      if (const auto line = lines_.next()) {
        if (line->too_long) throw lost(asio::error::message_size);
        return std::string(line->text);
      }
      if (read_error_) throw lost(read_error_);
      if (!reading_) start_reading();
      if (!run_one(deadline)) return {};
    }
  }

  Clock::time_point last_heard;

 private:
  void with_stream(const auto& use) { tls_ ? use(*tls_) : use(socket_); }
  void finish(error_code error) { result_ = error; }

  void connect(const std::vector<tcp::endpoint>& endpoints) {
    asio::async_connect(socket_, endpoints, [this](error_code error, const tcp::endpoint& /*chosen*/) {
      if (!error) socket_.set_option(tcp::no_delay(true), error);
      if (!error) socket_.set_option(Socket::keep_alive(true), error);
      if (error || !tls_) return finish(error);
      tls_->async_handshake(asio::ssl::stream_base::client, [this](error_code result) { finish(result); });
    });
  }

  // A read that outlasts one `receive` stays pending for the next, so a timeout loses nothing.
  void start_reading() {
    reading_ = true;
    const auto done = [this](error_code error, std::size_t size) {
      reading_ = false;
      read_error_ = error;
      last_heard = Clock::now();
      lines_.feed({chunk_.data(), size});
    };
    with_stream([&](auto& stream) { stream.async_read_some(asio::buffer(chunk_), done); });
  }

  bool run_one(Clock::time_point deadline) {
    context_.restart();
    return context_.poll_one() > 0 || context_.run_one_until(deadline) > 0;
  }

  ConnectionError not_opened(error_code error) {
    if (const long verdict = tls_ ? SSL_get_verify_result(tls_->native_handle()) : X509_V_OK; verdict != X509_V_OK) {
      return ConnectionError(
          fmt::format("The certificate of {} is not trusted ({}).", server_, X509_verify_cert_error_string(verdict)));
    }
    return ConnectionError(fmt::format("Cannot connect to a server at {} ({}).", server_, error.message()));
  }

  ConnectionError lost(error_code error) const {
    return ConnectionError(error == asio::error::eof || error == asio::ssl::error::stream_truncated
                               ? fmt::format("The server at {} closed the connection.", server_)
                               : fmt::format("Lost the connection to {} ({}).", server_, error.message()));
  }

  std::string server_;
  std::array<char, std::size_t{64} << 10> chunk_{};
  protocol::LineSplitter lines_{longest_message_bytes};
  asio::io_context context_{1};
  tcp::resolver resolver_{context_};
  Socket socket_{context_};
  std::optional<asio::ssl::stream<Socket&>> tls_;
  Clock::time_point open_by_ = Clock::now() + connect_timeout;
  // Of opening, and then of the latest write.
  std::optional<error_code> result_;
  bool open_ = false;
  bool reading_ = false;
  error_code read_error_;
};

Connection::Connection(const protocol::Address& address, const std::string& ca_file)
    : Connection(dial(address, ca_file)) {
  while (!await_open(connect_timeout)) {
  }
}

Connection Connection::dial(const protocol::Address& address, const std::string& ca_file) {
  try {
    return Connection(std::make_unique<Link>(address, ca_file));
  } catch (const boost::system::system_error& fault) {
    throw ConnectionError(fmt::format("Cannot open a connection ({}).", fault.code().message()));
  }
}

Connection::Connection(std::unique_ptr<Link> link) : link_(std::move(link)) {}
Connection::Connection(Connection&& other) noexcept = default;
Connection& Connection::operator=(Connection&& other) noexcept = default;
Connection::~Connection() = default;

bool Connection::await_open(std::chrono::milliseconds timeout) { return link_->await_open(timeout); }
void Connection::send(std::string_view bytes) { link_->send(bytes); }
std::optional<std::string> Connection::receive(std::chrono::milliseconds timeout) { return link_->receive(timeout); }
Clock::time_point Connection::last_heard() const { return link_->last_heard; }

}  // namespace fray::client
