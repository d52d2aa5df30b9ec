#pragma once

#include <vector>

#include "fray/host/game.hpp"
#include "fray/host/peer.hpp"

namespace fray::host {

// Those who follow a match, and the updates that wait for a commit before they may hear them.
class Audience {
 public:
  bool empty() const { return views_.empty(); }

  void add(const PeerPointer& peer, std::optional<engine::Seat> seat);
  void remove(const Peer& peer);

  // Encodes the game's latest step once for each view, however many share it.
  void hold_update(const Game& game, bool with_players);
  // For when the followers may have missed a step.
  void hold_snapshots(const Game& game);

  void release(const std::string& match);
  void discard_held();

 private:
  struct View {
    std::optional<engine::Seat> seat;
    std::vector<PeerPointer> peers;
    std::string held;
  };

  std::vector<View> views_;
};

}  // namespace fray::host
