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

void Connections::serve(AcceptedStream accepted) {
  Permit permit = quota_.enter(accepted.address);
  const bool has_room = permit != nullptr;
  if (!has_room) permit = refusals_.enter(accepted.address);
  if (!permit) return metrics_.dismissed(protocol::bye::full);
  auto loop = std::make_shared<MovableLoop>(host_.matches().queue_of(accepted.loop),
                                            host_.accounts().new_share(accepted.address));
  const auto connection = std::make_shared<Connection>(*this, std::move(loop), std::move(accepted), std::move(permit));
  {
    const std::scoped_lock lock(mutex_);
    open_.insert(connection);
  }
  metrics_.connected();
  connection->start();
  if (!has_room) connection->dismiss(protocol::bye::full, "too many connections, in all or from your address");
  if (draining_) say_shutdown(*connection);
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
