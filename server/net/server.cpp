#include "fray/net/server.hpp"

#include <deque>
#include <thread>

#include <boost/asio/signal_set.hpp>
#include <spdlog/spdlog.h>

#include "fray/host/random.hpp"
#include "fray/net/connection.hpp"
#include "fray/support/text.hpp"

namespace fray::net {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

constexpr std::size_t secret_letters = 52;
constexpr std::chrono::milliseconds accept_pause{100};

tcp::acceptor listen_on(asio::io_context& context, const protocol::Address& address) {
  try {
    return {context, tcp::resolver(context).resolve(address.host, std::to_string(address.port)).begin()->endpoint()};
  } catch (const boost::system::system_error& fault) {
    throw std::runtime_error(fmt::format("cannot listen on {}: {}", printable(address.text()), fault.code().message()));
  }
}

// Hands new connections to the loops in turn.
class Listener {
 public:
  Listener(host::Host& host, std::deque<AsioLoop>& loops, const protocol::Address& address)
      : host_(host), loops_(loops), acceptor_(listen_on(loops.front().context(), address)) {
    accept();
  }

  protocol::Address address() const {
    return {acceptor_.local_endpoint().address().to_string(), acceptor_.local_endpoint().port()};
  }

 private:
  void accept() {
    AsioLoop& loop = loops_[accepted_++ % loops_.size()];
    acceptor_.async_accept(loop.context(), [this, &loop](error_code error, Socket socket) {
      if (error) {
        spdlog::warn("cannot accept a connection: {}", error.message());
        return loops_.front().at(loop.now() + accept_pause, [this] { accept(); });
      }
      loop.post([this, &loop, moved = std::make_shared<Socket>(std::move(socket))] {
        serve_connection(host_, loop, std::move(*moved));
      });
      accept();
    });
  }

  host::Host& host_;
  std::deque<AsioLoop>& loops_;
  tcp::acceptor acceptor_;
  std::size_t accepted_ = 0;
};

}  // namespace

void serve(const Options& options, std::unique_ptr<store::Store> store,
           const std::function<void(const protocol::Address&)>& ready) {
  std::deque<AsioLoop> loops(options.threads);
  std::vector<host::Loop*> places;
  places.reserve(loops.size());
  for (AsioLoop& loop : loops) places.push_back(&loop);

  const host::Tokens tokens(store->secret("tokens", host::random_code(secret_letters)));
  auto journal = make_journal(std::move(store));
  host::Host host(places, *journal, options.packs, tokens, options.settings);
  const Listener listener(host, loops, options.listen);

  asio::signal_set signals(loops.front().context(), SIGINT, SIGTERM);
  signals.async_wait([&](error_code /*error*/, int /*signal*/) {
    for (AsioLoop& loop : loops) loop.stop();
  });
  {
    std::vector<std::jthread> threads;
    for (std::size_t i = 1; i < loops.size(); ++i) threads.emplace_back([&loop = loops[i]] { loop.run(); });
    ready(listener.address());
    loops.front().run();
  }
  // Its last tasks still use the host.
  journal.reset();
}

}  // namespace fray::net
