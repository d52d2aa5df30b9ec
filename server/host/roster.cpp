#include "fray/host/roster.hpp"

#include <nlohmann/json.hpp>

namespace fray::host {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Player, id, name)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SeatHolder, player, next_seq, rev)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Roster, steps, seats, spectators_rev)

std::optional<engine::Seat> Roster::seat_of(std::string_view player) const {
  const auto found = std::ranges::find_if(seats, [&](const SeatHolder& seat) { return seat.player.id == player; });
  if (found == seats.end()) return {};
  return static_cast<engine::Seat>(found - seats.begin());
}

std::string Roster::save() const { return nlohmann::json(*this).dump(); }

Roster Roster::restore(std::string_view saved) { return nlohmann::json::parse(saved); }

}  // namespace fray::host
