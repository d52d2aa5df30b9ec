#include "fray/net/connections.hpp"

#include "fray/protocol/link.hpp"

namespace fray::net {
namespace {

void say_shutdown(Connection& connection) { connection.dismiss(protocol::bye::shutdown, "the server is stopping"); }

}  // namespace

Connections::Connections(host::Host& host, Metrics& metrics, const ClientSettings& settings)
    : host_(host),
      metrics_(metrics),
      settings_(settings),
      quota_(settings.connections, settings.connections_per_address) {}

void Connections::serve(AcceptedStream accepted, HttpPort& page_port) { admit(std::move(accepted), {}, &page_port); }

void Connections::serve_websocket(AcceptedStream accepted, Permit place) {
  admit(std::move(accepted), std::move(place), nullptr);
}

void Connections::admit(AcceptedStream accepted, Permit place, HttpPort* page_port) {
  const bool is_new = place == nullptr;
  if (is_new) place = quota_.enter(accepted.address);
  const bool is_over_quota = place == nullptr;
  if (is_over_quota) place = refusals_.enter(accepted.address);
  if (!place) return metrics_.dismissed(protocol::bye::full);
  auto loop = std::make_shared<MovableLoop>(host_.matches().queue_of(accepted.loop),
                                            host_.accounts().new_share(accepted.address));
  const auto connection = std::make_shared<Connection>(
      *this, std::move(loop), Arrival{std::move(accepted), std::move(place), is_over_quota, page_port});
  {
    const std::scoped_lock lock(mutex_);
    open_.insert(connection);
  }
  if (is_new) metrics_.connected();
  connection->start();
  if (draining_) say_shutdown(*connection);
}

void Connections::serve_page(HttpPort& page_port, HttpCaller caller) {
  caller.timeout = caller.is_over_quota ? limits::bye_time : settings_.hello_time;
  caller.requests_per_second = host_.settings().requests_per_second;
  caller.fair_loop = std::make_shared<host::FairLoop>(host_.matches().queue_of(caller.accepted.loop), caller.share);
  if (!caller.is_over_quota) caller.game_place = std::exchange(caller.permit, page_fetchers_.enter({}));
  serve_http(page_port, std::move(caller));
}

int Connections::size() const {
  // In this order, a fetcher that closes meanwhile cannot hide a player.
  const int all = quota_.count();
  return std::max(0, all - page_fetchers_.count());
}

void Connections::forget(const std::shared_ptr<Connection>& closed) {
  const std::scoped_lock lock(mutex_);
  open_.erase(closed);
}

void Connections::for_each(std::function<void(Connection&)> visit, std::function<void()> done) {
  struct Visit {
    std::function<void(Connection&)> visit;
    std::function<void()> done;
    std::size_t left = 0;
    std::mutex mutex;
  };
  std::unique_lock lock(mutex_);
  const std::vector everyone(open_.begin(), open_.end());
  lock.unlock();
  if (everyone.empty()) return done();
  const auto shared = std::make_shared<Visit>();
  shared->visit = std::move(visit);
  shared->done = std::move(done);
  shared->left = everyone.size();
  for (const auto& connection : everyone) {
    connection->loop().post([shared, connection] {
      const std::scoped_lock turn(shared->mutex);
      shared->visit(*connection);
      if (--shared->left == 0) shared->done();
    });
  }
}

void Connections::drain() {
  draining_ = true;
  for_each(say_shutdown, [] {});
}

}  // namespace fray::net
