#include "fray/host/match/audience.hpp"

#include "fray/host/match/lines.hpp"

namespace fray::host {

bool Audience::has_players() const {
  return std::ranges::any_of(views_, [](const View& view) { return view.place.has_value(); });
}

std::vector<const Peer*> Audience::players_or_first_spectator() const {
  std::vector<const Peer*> peers;
  for (const View& view : views_) {
    if (view.place || views_.size() == 1) peers.push_back(view.peers.front().get());
  }
  return peers;
}

std::size_t Audience::count(Place place) const {
  const View* view = view_from(place);
  return view == nullptr ? 0 : view->peers.size();
}

bool Audience::holds(const Peer& peer, engine::Seat seat) const {
  const View* view = view_from(seat);
  return view != nullptr && view->peers.front().get() == &peer;
}

Place Audience::seat_of(const Peer& peer) const {
  const auto found = std::ranges::find(views_, &peer, [](const View& view) { return view.peers.front().get(); });
  return found == views_.end() ? std::nullopt : found->place;
}

view::Omissions Audience::omissions(Place place) const {
  const View* seated = place ? view_from(place) : nullptr;
  return seated == nullptr ? view::Omissions() : seated->peers.front()->omissions();
}

std::int64_t Audience::arrival(engine::Seat seat) const {
  const View* view = view_from(seat);
  return view == nullptr ? 0 : view->arrival;
}

void Audience::add(const PeerPointer& peer, Place place, std::int64_t arrival, std::int64_t tenure) {
  remove(*peer);
  const auto found = std::ranges::find(views_, place, &View::place);
  if (found == views_.end()) {
    views_.insert(std::ranges::upper_bound(views_, place, {}, &View::place), {place, {peer}, arrival, tenure});
  } else if (!place) {
    found->peers.push_back(peer);
  } else {
    found->arrival = arrival;
    found->tenure = tenure;
    tell_displaced(std::exchange(found->peers.front(), peer));
  }
}

void Audience::remove(const Peer& peer) {
  for (View& view : views_) std::erase_if(view.peers, [&](const PeerPointer& other) { return other.get() == &peer; });
  std::erase_if(views_, [](const View& view) { return view.peers.empty(); });
}

void Audience::displace_former_holder(engine::Seat seat, std::int64_t tenure) {
  const View* view = view_from(seat);
  if (view == nullptr || view->tenure == tenure) return;
  const PeerPointer peer = view->peers.front();
  remove(*peer);
  tell_displaced(peer);
}

void Audience::tell_match_moved() {
  for (const View& view : std::exchange(views_, {})) {
    for (const PeerPointer& peer : view.peers)
      peer->loop().dispatch([peer, match = match_] { peer->match_moved(match); });
  }
}

void Audience::release() {
  for (View& view : views_) {
    if (view.held.empty()) continue;
    if (view.peers.size() == 1 && view.peers.front()->loop().is_current()) {
      view.peers.front()->hear_alone(match_, std::exchange(view.held, {}));
      continue;
    }
    const auto lines = std::make_shared<const std::string>(std::exchange(view.held, {}));
    for (const PeerPointer& peer : view.peers) tell(peer, lines);
  }
}

void Audience::discard_held() {
  for (View& view : views_) std::string().swap(view.held);
}

void Audience::tell_presence() const {
  SharedLines line;
  for (const View& view : views_) {
    for (const PeerPointer& peer : view.peers) {
      if (!peer->wants_presence()) continue;
      if (!line) line = std::make_shared<const std::string>(presence_line());
      tell(peer, line);
    }
  }
}

std::string Audience::presence_line() const {
  return match_line("presence", match_, [&](JsonWriter& out) {
    out.key("connected").array(views_, [&](const View& view) {
      if (view.place) out.value(number_of(*view.place));
    });
    out.field("spectators", count({}));
  });
}

const Audience::View* Audience::view_from(Place place) const {
  const auto found = std::ranges::find(views_, place, &View::place);
  return found == views_.end() ? nullptr : &*found;
}

void Audience::tell_displaced(const PeerPointer& peer) const {
  peer->loop().dispatch([peer, match = match_] { peer->displace(match); });
}

void Audience::tell(const PeerPointer& peer, const SharedLines& lines) const {
  if (peer->loop().is_current()) return peer->hear(match_, lines);
  peer->loop().post([peer, match = match_, lines] { peer->hear(match, lines); });
}

}  // namespace fray::host
