#include "fray/client/connection.hpp"

#include <array>

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/write.hpp>
#include <fmt/format.h>

#include "fray/protocol/framing.hpp"
#include "fray/support/text.hpp"

namespace fray::client {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;
using Clock = std::chrono::steady_clock;

constexpr std::size_t longest_message_bytes = std::size_t{512} << 20;
constexpr std::chrono::seconds connect_timeout{10};
constexpr std::chrono::seconds send_timeout{30};

}  // namespace

class Connection::Link {
 public:
  explicit Link(const protocol::Address& address) : server_(printable(address.text())) {
    error_code error;
    const auto endpoints = tcp::resolver(context_).resolve(address.host, std::to_string(address.port), error);
    if (!error) {
      asio::async_connect(socket_, endpoints, [this](error_code result, const tcp::endpoint&) { result_ = result; });
      error = await_result(connect_timeout);
    }
    if (!error) socket_.set_option(tcp::no_delay(true), error);
    if (!error) socket_.set_option(tcp::socket::keep_alive(true), error);
    if (error) throw ConnectionError(fmt::format("Cannot connect to a server at {} ({}).", server_, error.message()));
  }

  void send(std::string_view bytes) {
    asio::async_write(socket_, asio::buffer(bytes), [this](error_code result, std::size_t) { result_ = result; });
    if (const error_code error = await_result(send_timeout)) throw lost(error);
  }

  std::optional<std::string> receive(std::chrono::milliseconds timeout) {
    const Clock::time_point deadline = Clock::now() + timeout;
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

 private:
  // A read that outlasts one `receive` stays pending for the next, so a timeout loses nothing.
  void start_reading() {
    reading_ = true;
    socket_.async_read_some(asio::buffer(chunk_), [this](error_code error, std::size_t size) {
      reading_ = false;
      read_error_ = error;
      lines_.feed({chunk_.data(), size});
    });
  }

  bool run_one(Clock::time_point deadline) {
    context_.restart();
    return context_.poll_one() > 0 || context_.run_one_until(deadline) > 0;
  }

  error_code await_result(std::chrono::seconds timeout) {
    const Clock::time_point deadline = Clock::now() + timeout;
    result_.reset();
    while (!result_) {
      if (run_one(deadline)) continue;
      // The operation must end here, while its caller's buffer is still alive.
      socket_.close();
      context_.run();
      return asio::error::timed_out;
    }
    return *result_;
  }

  ConnectionError lost(error_code error) const {
    return ConnectionError(error == asio::error::eof
                               ? fmt::format("The server at {} closed the connection.", server_)
                               : fmt::format("Lost the connection to {} ({}).", server_, error.message()));
  }

  std::string server_;
  std::array<char, std::size_t{64} << 10> chunk_{};
  protocol::LineSplitter lines_{longest_message_bytes};
  asio::io_context context_{1};
  tcp::socket socket_{context_};
  // Of the latest connect or write.
  std::optional<error_code> result_;
  bool reading_ = false;
  error_code read_error_;
};

Connection::Connection(const protocol::Address& address) : link_(std::make_unique<Link>(address)) {}
Connection::Connection(Connection&& other) noexcept = default;
Connection& Connection::operator=(Connection&& other) noexcept = default;
Connection::~Connection() = default;

void Connection::send(std::string_view bytes) { link_->send(bytes); }

std::optional<std::string> Connection::receive(std::chrono::milliseconds timeout) { return link_->receive(timeout); }

}  // namespace fray::client
