#include "fray/net/listener.hpp"

#include <boost/asio/bind_executor.hpp>
#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/ssl/error.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/write.hpp>
#include <spdlog/spdlog.h>

#include "fray/net/asio_loop.hpp"
#include "fray/net/limits.hpp"
#include "fray/support/text.hpp"

namespace fray::net {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;
using Socket = tcp::socket::rebind_executor<asio::io_context::executor_type>::other;

constexpr std::chrono::milliseconds accept_pause{100};
constexpr std::chrono::seconds warning_interval{10};

struct Completion {
  void operator()(error_code error = {}, std::size_t bytes = 0) const {
    const bool ended = error == asio::error::eof || error == asio::ssl::error::stream_truncated;
    const Io failure = ended ? Io::ended : Io::failed;
    done(error ? failure : Io::done, bytes);
  }

  Stream::Done done;
};

template <class Layer>
class SocketStream : public Stream {
 public:
  explicit SocketStream(Socket socket, auto... more) : layer_(std::move(socket), more...) {}

  void read(std::span<char> into, Done done) final {
    layer_.async_read_some(asio::buffer(into.data(), into.size()), completion(std::move(done)));
  }

  void write(std::string_view bytes, Done done) final {
    asio::async_write(layer_, asio::buffer(bytes), completion(std::move(done)));
  }

  void close() final {
    error_code gone;
    layer_.lowest_layer().close(gone);
  }

  // If this fails, so does the next read.
  void move_to(host::Loop& loop) final {
    auto& socket = layer_.lowest_layer();
    Socket moved(static_cast<AsioLoop&>(loop).context());
    error_code gone;
    const tcp protocol = socket.local_endpoint(gone).protocol();
    const int descriptor = socket.release(gone);
    if (!gone) {
      moved.assign(protocol, descriptor, gone);
      if (gone) ::close(descriptor);
    }
    socket = std::move(moved);
  }

 protected:
  // TLS waits on timers of its own, which stay on the loop where the stream was made.
  auto completion(Done done) { return asio::bind_executor(layer_.get_executor(), Completion{std::move(done)}); }

  Layer layer_;
};

class TcpStream final : public SocketStream<Socket> {
 public:
  using SocketStream::SocketStream;

  void open(Done done) override { asio::post(layer_.get_executor(), Completion{std::move(done)}); }

  std::size_t write_at_once(std::string_view bytes) override {
    return std::max<ssize_t>(::send(layer_.native_handle(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL),
                             0);
  }

  void finish(Done done) override {
    error_code gone;
    layer_.shutdown(Socket::shutdown_send, gone);
    asio::post(layer_.get_executor(), Completion{std::move(done)});
  }
};

class TlsStream final : public SocketStream<asio::ssl::stream<Socket>> {
 public:
  using SocketStream::SocketStream;

  void open(Done done) override {
    using Side = asio::ssl::stream_base;
    layer_.async_handshake(SSL_is_server(layer_.native_handle()) == 1 ? Side::server : Side::client,
                           Completion{std::move(done)});
  }

  std::string binding() override { return binding_of(layer_.native_handle()); }

  void finish(Done done) override {
    // Sends our close_notify without waiting for theirs.
    SSL_set_shutdown(layer_.native_handle(), SSL_RECEIVED_SHUTDOWN);
    layer_.async_shutdown(completion(std::move(done)));
  }
};

void set_tcp_option(Socket& socket, int option, std::int64_t value) {
  const int number = static_cast<int>(value);
  setsockopt(socket.native_handle(), IPPROTO_TCP, option, &number, sizeof number);
}

void tune(Socket& socket) {
  error_code gone;
  socket.set_option(Socket::keep_alive(true), gone);
  set_tcp_option(socket, TCP_NODELAY, 1);
  set_tcp_option(socket, TCP_KEEPIDLE, limits::keepalive_idle.count());
  set_tcp_option(socket, TCP_KEEPINTVL, limits::keepalive_interval.count());
  set_tcp_option(socket, TCP_USER_TIMEOUT, std::chrono::milliseconds(limits::unacknowledged_time).count());
}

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
        serve_({loop, stream_over(std::move(*moved)), quota_address(peer)});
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

  StreamPointer stream_over(Socket socket) const {
    tune(socket);
    if (certificate_ == nullptr) return std::make_unique<TcpStream>(std::move(socket));
    return std::make_unique<TlsStream>(std::move(socket), certificate_->new_session());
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

void dial(host::Loop& loop, const protocol::Address& address,
          std::function<void(StreamPointer, const std::string&)> done) {
  asio::io_context& context = static_cast<AsioLoop&>(loop).context();
  const auto resolver = std::make_shared<tcp::resolver>(context);
  const auto socket = std::make_shared<Socket>(context);
  auto connected = [socket, tls = address.tls, done = std::move(done)](error_code error, const tcp::endpoint& /*to*/) {
    if (error) return done(nullptr, error.message());
    tune(*socket);
    if (!tls) return done(std::make_unique<TcpStream>(std::move(*socket)), "");
    done(std::make_unique<TlsStream>(std::move(*socket), new_calling_session()), "");
  };
  resolver->async_resolve(address.host, std::to_string(address.port), tcp::resolver::numeric_service,
                          [resolver, socket, connected](error_code error, const tcp::resolver::results_type& found) {
                            error ? connected(error, {}) : asio::async_connect(*socket, found, connected);
                          });
}

}  // namespace fray::net
