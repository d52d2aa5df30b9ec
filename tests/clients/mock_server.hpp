#pragma once

#include <array>
#include <stdexcept>
#include <utility>

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "fray/protocol/address.hpp"
#include "fray/protocol/framing.hpp"
#include "fray/protocol/request_reading.hpp"

namespace fray::client {

// A loopback server that the test speaks for. It needs no thread: the answer to a call that waits is said beforehand.
class MockServer {
 public:
  MockServer() {
    sockaddr_in place{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof place;
    auto* generic = reinterpret_cast<sockaddr*>(&place);
    if (bind(listener_, generic, size) != 0 || listen(listener_, 4) != 0 ||
        getsockname(listener_, generic, &size) != 0) {
      throw std::runtime_error("cannot listen on the loopback");
    }
    address_ = {"127.0.0.1", ntohs(place.sin_port)};
  }

  MockServer(const MockServer&) = delete;
  MockServer& operator=(const MockServer&) = delete;

  ~MockServer() {
    hang_up();
    close(listener_);
  }

  const protocol::Address& address() const { return address_; }

  void say(const std::string& line) { say_bytes(line + '\n'); }

  void say_bytes(std::string_view bytes) {
    if (send(peer(), bytes.data(), bytes.size(), MSG_NOSIGNAL) != std::ssize(bytes)) {
      throw std::runtime_error("the client has gone");
    }
  }

  // Whether a request is there to be heard.
  bool has_news() {
    if (!line_) take_line();
    if (peer_ < 0 && !is_readable(listener_, 0)) return false;
    return line_ || is_readable(peer(), 0);
  }

  std::string hear_line() {
    if (!line_) take_line();
    for (; !line_; take_line()) {
      std::array<char, 4096> chunk{};
      const ssize_t size = is_readable(peer(), patience_ms) ? read(peer(), chunk.data(), chunk.size()) : 0;
      if (size <= 0) throw std::runtime_error("the client sent nothing");
      lines_.feed({chunk.data(), static_cast<std::size_t>(size)});
    }
    return *std::exchange(line_, {});
  }

  // Throws if the next request is of another kind.
  template <class Kind>
  Kind hear() {
    const protocol::Received received = protocol::parse_request(hear_line());
    heard_id_ = received.id;
    return std::get<Kind>(std::get<protocol::Request>(received.content));
  }

  // These answer the request that was heard last.
  void accept_it(const std::string& fields = "") { say(R"({"type":"ok","id":)" + heard_id_ + fields + '}'); }
  void refuse_it(const std::string& code) {
    say(R"({"type":"error","id":)" + heard_id_ + R"(,"code":")" + code + R"(","message":"no"})");
  }

  // The next thing said or heard belongs to the next client.
  void hang_up() {
    if (peer_ >= 0) close(std::exchange(peer_, -1));
    lines_ = protocol::LineSplitter(protocol::longest_request_bytes);
    line_.reset();
  }

 private:
  static constexpr int patience_ms = 30'000;

  static bool is_readable(int descriptor, int timeout_ms) {
    pollfd watched{.fd = descriptor, .events = POLLIN};
    return poll(&watched, 1, timeout_ms) > 0;
  }

  int peer() {
    if (peer_ < 0 && is_readable(listener_, patience_ms)) peer_ = accept(listener_, nullptr, nullptr);
    return peer_;
  }

  void take_line() {
    if (const auto line = lines_.next()) line_ = line->text;
  }

  int listener_ = socket(AF_INET, SOCK_STREAM, 0);
  int peer_ = -1;
  protocol::Address address_;
  protocol::LineSplitter lines_{protocol::longest_request_bytes};
  std::optional<std::string> line_;
  std::string heard_id_;
};

}  // namespace fray::client
