#include "fray/host/audience.hpp"

#include "fray/host/lines.hpp"

namespace fray::host {

void Audience::add(const PeerPointer& peer, std::optional<engine::Seat> seat) {
  remove(*peer);
  const auto found = std::ranges::find(views_, seat, &View::seat);
  (found != views_.end() ? *found : views_.emplace_back(View{seat})).peers.push_back(peer);
}

void Audience::remove(const Peer& peer) {
  for (View& view : views_) std::erase_if(view.peers, [&](const PeerPointer& other) { return other.get() == &peer; });
  std::erase_if(views_, [](const View& view) { return view.peers.empty(); });
}

void Audience::hold_update(const Game& game, bool with_players) {
  for (View& view : views_) view.held += update_line(game, {view.seat}, with_players);
}

void Audience::hold_snapshots(const Game& game) {
  for (View& view : views_) view.held += snapshot_line(game, {view.seat});
}

void Audience::release(const std::string& match) {
  for (View& view : views_) {
    if (view.held.empty()) continue;
    std::shared_ptr<const std::string> shared;
    for (const PeerPointer& peer : view.peers) {
      if (peer->loop().is_current()) {
        peer->hear(match, view.held);
        continue;
      }
      if (!shared) shared = std::make_shared<std::string>(view.held);
      peer->loop().post([peer, match, shared] { peer->hear(match, *shared); });
    }
  }
  discard_held();
}

void Audience::discard_held() {
  for (View& view : views_) view.held = std::string();
}

}  // namespace fray::host
