// The floor for a turn server: each command is read, and a fixed line is written to both players. It has no rules and
// no store, and knows only as much of the protocol as `fray load` needs to take its seats.
#include <array>
#include <cstdio>
#include <deque>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/write.hpp>
#include <fmt/core.h>

namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;
using Socket = tcp::socket::rebind_executor<asio::io_context::executor_type>::other;

constexpr std::string_view ok = "{\"type\":\"ok\",\"id\":1}\n";
constexpr std::string_view step_north = R"({"kind":"move","dir":"n"})";

// The lengths are estimates of those of Fray on the workload.
struct Updates {
  static std::string line(std::string_view event, std::size_t bytes) {
    const std::string opening = fmt::format(R"({{"type":"update","events":[{}],"padding":")", event);
    return fmt::format("{:.<{}}\"}}\n", opening, bytes - 3);
  }

  std::string to_the_player = line("", 500) + std::string(ok);
  std::string to_the_next = line(fmt::format(R"({{"event":"legal","actions":[{}]}})", step_north), 800);
};

class Player {
 public:
  Player(Socket socket, std::deque<Player>& all, const Updates& updates)
      : socket_(std::move(socket)), all_(all), updates_(updates), number_(all.size()) {
    socket_.set_option(tcp::no_delay(true));
  }

  // A bot sends one short line, and then waits.
  void read() {
    socket_.async_read_some(asio::buffer(request_), [this](error_code error, std::size_t bytes) {
      if (error) return;
      answer({request_.data(), bytes});
      read();
    });
  }

 private:
  void answer(std::string_view request) {
    if (request.starts_with(R"({"type":"command")")) {
      send(updates_.to_the_player);
      partner_->send(updates_.to_the_next);
    } else if (request.starts_with(R"({"type":"join")")) {
      join(request);
    } else {
      // To a hello or a create. A match is named by its creator's number.
      send(fmt::format("{{\"type\":\"ok\",\"token\":\"\",\"match\":\"{}\"}}\n", number_));
    }
  }

  void join(std::string_view request) {
    constexpr std::string_view key = R"("match":")";
    const std::size_t match = std::stoul(std::string(request.substr(request.find(key) + key.size())));
    partner_ = &all_.at(match);
    partner_->partner_ = this;
    send(fmt::format(R"({{"type":"snapshot","match":"{}","state":{{"seats":2,"status":"running","legal":[{}]}}}}{}{})",
                     match, match == number_ ? step_north : "", '\n', ok));
  }

  void send(std::string_view lines) {
    error_code gone;
    asio::write(socket_, asio::buffer(lines), gone);
  }

  Socket socket_;
  std::deque<Player>& all_;
  const Updates& updates_;
  std::size_t number_;
  Player* partner_ = nullptr;
  std::array<char, 1024> request_{};
};

class Relay {
 public:
  void run() {
    fmt::print("listening on 127.0.0.1:{}\n", acceptor_.local_endpoint().port());
    std::fflush(stdout);
    accept();
    context_.run_for(std::chrono::minutes(5));
  }

 private:
  void accept() {
    acceptor_.async_accept(context_, [this](error_code error, Socket socket) {
      if (error) return;
      players_.emplace_back(std::move(socket), players_, updates_).read();
      accept();
    });
  }

  asio::io_context context_{1};
  tcp::acceptor acceptor_{context_, {asio::ip::address_v4::loopback(), 0}};
  Updates updates_;
  std::deque<Player> players_;
};

}  // namespace

int main() try { Relay().run(); } catch (const std::exception& fault) {
  fmt::print(stderr, "{}\n", fault.what());
  return 1;
}
