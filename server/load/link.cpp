#include "fray/load/link.hpp"

#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/write.hpp>

#include "fray/protocol/framing.hpp"

namespace fray::load {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

class Link::Wire : public std::enable_shared_from_this<Wire> {
 public:
  Wire(net::AsioLoop& loop, Listener& listener) : socket_(loop.context()), listener_(&listener) {}

  void open(const protocol::Address& server) {
    error_code unknown;
    const auto places =
        tcp::resolver(socket_.get_executor()).resolve(server.host, std::to_string(server.port), unknown);
    asio::async_connect(socket_, places, [self = shared_from_this(), unknown](error_code error, const auto& /*place*/) {
      if (error) return self->fail(unknown ? unknown : error);
      self->socket_.set_option(tcp::no_delay(true), error);
      self->is_open_ = true;
      self->send(std::exchange(self->first_line_, {}));
      self->read();
    });
  }

  // One short line at a time always fits the socket's buffer. A failure shows in the read.
  void send(std::string_view line) {
    if (!is_open_) {
      first_line_ = line;
      return;
    }
    error_code gone;
    asio::write(socket_, asio::buffer(line), gone);
  }

  void close() {
    listener_ = nullptr;
    error_code gone;
    socket_.close(gone);
  }

 private:
  void read() {
    socket_.async_read_some(asio::buffer(chunk_), [self = shared_from_this()](error_code error, std::size_t bytes) {
      if (error) return self->fail(error);
      self->lines_.feed({self->chunk_.data(), bytes});
      for (auto line = self->lines_.next(); line && self->listener_ != nullptr; line = self->lines_.next()) {
        self->listener_->hear(line->text);
      }
      self->read();
    });
  }

  void fail(error_code error) {
    if (listener_ != nullptr) listener_->lose(error.message());
  }

  static constexpr std::size_t longest_line_bytes = std::size_t{256} << 20;

  tcp::socket::rebind_executor<asio::io_context::executor_type>::other socket_;
  Listener* listener_;
  bool is_open_ = false;
  std::string first_line_;
  std::array<char, 4096> chunk_{};
  protocol::LineSplitter lines_{longest_line_bytes};
};

Link::Link(net::AsioLoop& loop, const protocol::Address& server, Listener& listener)
    : wire_(std::make_shared<Wire>(loop, listener)) {
  wire_->open(server);
}

Link::~Link() { wire_->close(); }

void Link::send(std::string_view line) { wire_->send(line); }

}  // namespace fray::load
