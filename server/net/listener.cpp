#include "fray/net/listener.hpp"

#include <spdlog/spdlog.h>

#include "fray/net/asio_loop.hpp"
#include "fray/net/sockets.hpp"
#include "fray/support/text.hpp"

namespace fray::net {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

constexpr std::chrono::milliseconds accept_pause{100};
constexpr std::chrono::seconds warning_interval{10};

// One subscriber commonly has a whole /64.
std::string quota_address(const asio::ip::address& address) {
  if (address.is_v4()) return address.to_string();
  if (address.to_v6().is_v4_mapped()) return make_address_v4(asio::ip::v4_mapped, address.to_v6()).to_string();
  auto bytes = address.to_v6().to_bytes();
  std::fill(bytes.begin() + bytes.size() / 2, bytes.end(), 0);
  return asio::ip::address_v6(bytes).to_string() + "/64";
}

tcp::acceptor listen_on(asio::io_context& context, const protocol::Address& address) {
  try {
    return {context, tcp::resolver(context).resolve(address.host, std::to_string(address.port)).begin()->endpoint()};
  } catch (const boost::system::system_error& fault) {
    throw std::runtime_error(fmt::format("cannot listen on {}: {}", printable(address.text()), fault.code().message()));
  }
}

}  // namespace

class Listener::Acceptor {
 public:
  Acceptor(std::deque<AsioLoop>& loops, const protocol::Address& address, const Certificate* certificate, Serve serve)
      : loops_(loops),
        certificate_(certificate),
        serve_(std::move(serve)),
        acceptor_(listen_on(loops.front().context(), address)) {
    accept();
  }

  protocol::Address address() const {
    return {acceptor_.local_endpoint().address().to_string(), acceptor_.local_endpoint().port()};
  }

  void stop() {
    loops_.front().post([this] { acceptor_.close(); });
  }

 private:
  void accept() {
    AsioLoop& loop = loops_[accepted_++ % loops_.size()];
    acceptor_.async_accept(loop.context(), peer_, [this, &loop](error_code error, Socket socket) {
      if (!acceptor_.is_open()) return;
      if (error) return pause(error);
      loop.post([this, &loop, peer = peer_.address(), moved = std::make_shared<Socket>(std::move(socket))] {
        ssl_st* session = certificate_ != nullptr ? certificate_->new_session() : nullptr;
        serve_({loop, stream_over(std::move(*moved), session), quota_address(peer)});
      });
      accept();
    });
  }

  // Most likely the descriptors have run out. Newcomers wait in the backlog until some are free.
  void pause(error_code error) {
    AsioLoop& loop = loops_.front();
    if (loop.now() >= next_warning_) {
      spdlog::warn("cannot accept a connection: {}", error.message());
      next_warning_ = loop.now() + warning_interval;
    }
    loop.at(loop.now() + accept_pause, [this] { accept(); });
  }

  std::deque<AsioLoop>& loops_;
  const Certificate* certificate_;
  Serve serve_;
  tcp::acceptor acceptor_;
  tcp::endpoint peer_;
  std::size_t accepted_ = 0;
  host::Time next_warning_;
};

Listener::Listener(std::deque<AsioLoop>& loops, const protocol::Address& address, const Certificate* certificate,
                   Serve serve)
    : acceptor_(std::make_unique<Acceptor>(loops, address, certificate, std::move(serve))),
      address_(acceptor_->address()) {}

Listener::~Listener() = default;

void Listener::stop() { acceptor_->stop(); }

}  // namespace fray::net
