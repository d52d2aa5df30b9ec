#include "fray/net/crowd.hpp"

#include "fray/protocol/link.hpp"

namespace fray::net {
namespace {

void say_shutdown(Connection& connection) { connection.dismiss(protocol::bye::shutdown, "the server is stopping"); }

}  // namespace

Crowd::Crowd(host::Host& host, std::span<host::Loop* const> loops, Metrics& metrics, const LinkSettings& settings)
    : host_(host),
      metrics_(metrics),
      settings_(settings),
      gate_(settings.connections, settings.connections_per_address) {
  for (host::Loop* loop : loops) places_[loop];
}

void Crowd::serve(Arrival arrival) {
  Permit permit = gate_.enter(arrival.address);
  const bool has_room = permit != nullptr;
  if (!has_room) permit = refusals_.enter(arrival.address);
  if (!permit) return metrics_.dismissed(protocol::bye::full);
  const auto connection = std::make_shared<Connection>(*this, std::move(arrival), std::move(permit));
  places_.at(&connection->loop()).insert(connection);
  metrics_.connected();
  connection->start();
  if (!has_room) connection->dismiss(protocol::bye::full, "too many connections, in all or from your address");
  if (draining_) say_shutdown(*connection);
}

void Crowd::forget(const std::shared_ptr<Connection>& connection) { places_.at(&connection->loop()).erase(connection); }

void Crowd::tour(std::function<void(Connection&)> visit, std::function<void()> done) {
  tour_from(places_.begin(), std::move(visit), std::move(done));
}

void Crowd::drain() {
  draining_ = true;
  tour(say_shutdown, [] {});
}

void Crowd::tour_from(Places::iterator place, std::function<void(Connection&)> visit, std::function<void()> done) {
  if (place == places_.end()) return done();
  place->first->post([this, place, visit = std::move(visit), done = std::move(done)] {
    for (const auto& connection : place->second) visit(*connection);
    tour_from(std::next(place), visit, done);
  });
}

}  // namespace fray::net
