#pragma once

#include <vector>

#include "fray/host/match/peer.hpp"

namespace fray::host {

// Those who follow a match, and the lines that wait for a commit before they may hear them. Each seat has a view of its
// own, and all spectators share one. Its `Match` owns it.
class Audience {
 public:
  explicit Audience(const std::string& match) : match_(match) {}

  bool empty() const { return views_.empty(); }
  bool has_players() const;
  std::vector<const Peer*> players_or_first_spectator() const;
  // How many follow from there: at most one for a seat.
  std::size_t count(Place place) const;
  bool holds(const Peer& peer, engine::Seat seat) const;
  // Empty for a spectator, and for one who does not follow.
  Place seat_of(const Peer& peer) const;
  // Spectators share their lines, so nothing is left out for them.
  view::Omissions omissions(Place place) const;
  // The `Following::arrival` of whoever holds the seat, or 0.
  std::int64_t arrival(engine::Seat seat) const;

  // Displaces whoever held the seat. `tenure` is the seat's present one.
  void add(const PeerPointer& peer, Place place, std::int64_t arrival, std::int64_t tenure);
  void remove(const Peer& peer);
  // Removes whoever follows from that seat, and tells them so, if it has changed hands since they came.
  void displace_former_holder(engine::Seat seat, std::int64_t tenure);
  // Also removes them all.
  void tell_match_moved();

  // Calls `append(place, held)` once for each view, however many share it.
  void hold(auto&& append) {
    for (View& view : views_) append(view.place, view.held);
  }
  // Sends what was held.
  void release();
  void discard_held();

  // At once, and only to those who asked for it.
  void tell_presence() const;
  std::string presence_line() const;

 private:
  struct View {
    Place place;
    std::vector<PeerPointer> peers;
    std::int64_t arrival = 0;
    std::int64_t tenure = 0;
    std::string held;
  };

  // Null if nobody follows from there.
  const View* view_from(Place place) const;
  void tell_displaced(const PeerPointer& peer) const;
  void tell(const PeerPointer& peer, const SharedLines& lines) const;

  const std::string& match_;
  std::vector<View> views_;
};

}  // namespace fray::host
