#include "fray/net/server.hpp"

#include <csignal>
#include <thread>

#include <boost/asio/signal_set.hpp>
#include <spdlog/spdlog.h>

#include "fray/host/base/random.hpp"
#include "fray/net/admin.hpp"
#include "fray/net/admin_bans.hpp"
#include "fray/net/asio_loop.hpp"
#include "fray/net/cluster/forwarding.hpp"
#include "fray/net/cluster/wires.hpp"
#include "fray/net/health.hpp"
#include "fray/net/http_port.hpp"
#include "fray/net/page_address.hpp"
#include "fray/net/stop_deadline.hpp"

namespace fray::net {
namespace {

constexpr std::size_t secret_letters = 52;
constexpr std::chrono::milliseconds drain_check_interval{5};

std::vector<host::Loop*> pointers_to(std::deque<AsioLoop>& loops) {
  std::vector<host::Loop*> pointers;
  pointers.reserve(loops.size());
  for (AsioLoop& loop : loops) pointers.push_back(&loop);
  return pointers;
}

std::string who_may_play(const host::AdmissionRules& admission) {
  std::string guests = admission.password.empty() ? "anyone" : "guests with the password";
  if (!admission.jwt) return guests;
  return admission.guests ? "holders of a JWT, and " + guests : "holders of a JWT";
}

host::Tokens key_named(const std::string& name, store::Store& store) {
  return host::Tokens(store.secret(name, host::random_code(secret_letters)));
}

// For this thread, and those that it starts from now on. `how` is SIG_BLOCK or SIG_UNBLOCK.
void mask_hangups(int how) {
  sigset_t hangup;
  sigemptyset(&hangup);
  sigaddset(&hangup, SIGHUP);
  pthread_sigmask(how, &hangup, nullptr);
}

class Server {
 public:
  // A node of a cluster has a second connection to its store, for its lease.
  Server(const Options& options, const host::Tokens& tokens, std::unique_ptr<store::Store> store,
         std::unique_ptr<store::Store> lease_store)
      : options_(options),
        loops_(options.threads),
        journal_(make_journal(std::move(store)), metrics_),
        cluster_(lease_store ? make_cluster(std::move(lease_store)) : nullptr),
        host_(pointers_to(loops_), journal_, options.packs, tokens, options.settings, cluster_.get()),
        connections_(host_, metrics_, options.clients) {
    options.fill_page(page_);
    add_routes();
    const Certificate* certificate =
        options.certificate_file.empty() ? nullptr : &certificate_.emplace(options.certificate_file, options.key_file);
    const auto share_of = [this](host::Loop& loop, const std::string& address) {
      return std::make_shared<host::FairLoop>(host_.matches().queue_of(loop), host_.accounts().new_share(address));
    };
    game_.emplace(loops_, options.listen, Listener::TlsTerms{certificate, share_of},
                  [this](AcceptedStream accepted) { connections_.serve(std::move(accepted), page_port_); });
    if (!options.http) return;
    http_.emplace(loops_, *options.http, Listener::TlsTerms{certificate, share_of, /*takes_plain_text=*/true},
                  [this](AcceptedStream accepted) { http_port_.serve(std::move(accepted)); });
  }

  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  ~Server() {
    // With no handler, one would kill the server as it stops.
    mask_hangups(SIG_BLOCK);
    for (AsioLoop& loop : loops_) loop.stop();
    threads_.clear();
    // Its last tasks still use the host.
    journal_.close();
    lease_journal_.reset();
    // One loop's tasks may hold another's sockets.
    main_loop_.discard_tasks();
    for (AsioLoop& loop : loops_) loop.discard_tasks();
  }

  void run(const std::map<std::string, Date>& bans, const Ready& ready) {
    restore_bans(host_, bans, main_loop_);
    await_signal();
    const auto announce = [this, &ready] {
      spdlog::info("serving on {} {} TLS, to {}", game_->address().text(), certificate_ ? "with" : "without",
                   who_may_play(options_.settings.admission));
      if (page_.has_index())
        spdlog::info("{}", where_to_play(game_->address(), certificate_.has_value(), options_.clients.public_url));
      const std::int64_t memory = options_.settings.quotas.memory_bytes;
      if (memory > 0) spdlog::info("the memory budget is {} MiB", memory >> 20);
      ready(game_->address(), http_ ? std::optional(http_->address()) : std::nullopt);
    };
    if (cluster_) join_cluster([this, announce] { main_loop_.post(announce); });
    for (AsioLoop& loop : loops_) threads_.emplace_back([&loop] { loop.run(); });
    if (!cluster_) announce();
    mask_hangups(SIG_UNBLOCK);
    main_loop_.run();
  }

 private:
  std::unique_ptr<host::cluster::Cluster> make_cluster(std::unique_ptr<store::Store> lease_store) {
    const host::Tokens key = key_named("links", *lease_store);
    lease_journal_ = make_journal(std::move(lease_store));
    return std::make_unique<host::cluster::Cluster>(
        pointers_to(loops_),
        host::cluster::Cluster::Parts{journal_, *lease_journal_, key, options_.lease,
                                      std::bind_front(dial_wire, !options_.certificate_file.empty())});
  }

  void join_cluster(host::Loop::Task joined) {
    const protocol::Address address = options_.advertise.value_or(game_->address());
    if (address.host == "0.0.0.0" || address.host == "::") {
      spdlog::warn("nodes on other machines cannot call this one at {}; give it --advertise", address.text());
    }
    host_.join_cluster(address.text(), serve_forwarded(router_), std::move(joined));
  }

  void add_routes() {
    add_health_routes(router_, connections_, journal_);
    if (options_.add_routes) options_.add_routes(router_, host_);
    if (options_.admin_token.empty()) return;
    add_admin_health_route(router_, options_.admin_token, connections_, journal_);
    add_admin_routes(router_, options_.admin_token, connections_,
                     [this](auto done) { main_loop_.post([this, done = std::move(done)] { done(reload_packs()); }); });
  }

  void route(http::Request request, const http::Reply& reply) {
    // The operator's page. Its files are public, and all that it shows comes from the admin routes.
    if (!options_.admin_token.empty() && (request.path == "/admin" || request.path.starts_with("/assets/"))) {
      if (request.path == "/admin") request.path = "/admin.html";
      return reply(page_.answer(request));
    }
    if (cluster_) return route_in_cluster(*cluster_, router_, std::move(request), reply);
    router_.route(std::move(request), reply);
  }

  void await_signal() {
    signals_.async_wait([this](boost::system::error_code error, int signal) {
      if (error) return;
      await_signal();
      if (signal != SIGHUP) return drain();
      reload_packs();
      if (certificate_) reload("certificate", [this] { certificate_->reload(); });
      if (const auto& jwt = options_.settings.admission.jwt) reload("JWT keys", [&] { jwt->reload(); });
    });
  }

  std::optional<std::string> reload_packs() {
    return reload("packs", [this] { host_.library().replace(options_.load_packs()); });
  }

  // Returns why it failed, if it did.
  static std::optional<std::string> reload(std::string_view what, const std::function<void()>& work) {
    try {
      work();
      spdlog::info("reloaded the {}", what);
      return {};
    } catch (const std::exception& fault) {
      spdlog::error("kept the old {}: {}", what, fault.what());
      return fault.what();
    }
  }

  // A second signal does not wait.
  void drain() {
    if (connections_.is_draining()) return main_loop_.stop();
    game_->stop();
    connections_.drain();
    host_.stop_waiting();
    if (cluster_) cluster_->leave();
    spdlog::info("stopping; connections to close: {}", connections_.size());
    stop_when_drained(main_loop_.now() + options_.drain_time);
  }

  void stop_when_drained(host::Time deadline) {
    if (connections_.size() == 0 && http_port_.open_requests() == 0 && (!cluster_ || cluster_->has_left()))
      return main_loop_.stop();
    if (main_loop_.now() >= deadline) {
      spdlog::warn("stopped waiting; connections still open: {}", connections_.size());
      return main_loop_.stop();
    }
    main_loop_.at(main_loop_.now() + drain_check_interval, [this, deadline] { stop_when_drained(deadline); });
  }

  const Options& options_;
  // Declared first, so it also watches over the end of the others.
  StopDeadline stop_deadline_{options_.drain_time};
  // On the main thread: signals, and reading files, which would hold up the other loops.
  AsioLoop main_loop_;
  boost::asio::signal_set signals_{main_loop_.context(), SIGINT, SIGTERM, SIGHUP};
  std::deque<AsioLoop> loops_;
  Metrics metrics_;
  WatchedJournal journal_;
  // These two only in a cluster.
  std::unique_ptr<store::Journal> lease_journal_;
  std::unique_ptr<host::cluster::Cluster> cluster_;
  host::Host host_;
  Connections connections_;
  http::Router router_;
  HttpPort http_port_{std::bind_front(&Server::route, this), connections_};
  Page page_{options_.clients.public_url};
  HttpPort page_port_{[this](const http::Request& request, const http::Reply& reply) { reply(page_.answer(request)); },
                      connections_};
  std::optional<Certificate> certificate_;
  std::optional<Listener> game_;
  std::optional<Listener> http_;
  std::vector<std::jthread> threads_;
};

}  // namespace

void serve(const Options& options, const std::string& store_location, const Ready& ready) {
  const auto open = [&] { return open_store(store_location, store::Access::serve); };
  std::unique_ptr<store::Store> store = open();
  const host::Tokens tokens = key_named("tokens", *store);
  const std::map<std::string, Date> bans = store->bans({});
  Server(options, tokens, std::move(store), store::is_shared(store_location) ? open() : nullptr).run(bans, ready);
}

}  // namespace fray::net
