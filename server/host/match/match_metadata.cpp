#include "fray/host/match/match_metadata.hpp"

#include <nlohmann/json.hpp>

namespace fray::host {

NLOHMANN_JSON_SERIALIZE_ENUM(SeatHolder::Plan, {{SeatHolder::Plan::player, "player"},
                                                {SeatHolder::Plan::bot, "bot"},
                                                {SeatHolder::Plan::nobody, "nobody"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Player, id, name, subject)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(TimerTerms, turn_ms, bank_ms, bot_on_expiry)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Terms, creator, is_public, pausable, timer, classes, bot_kind)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SeatHolder, player, plan, reserved_for, needs_ticket, quick,
                                                bank_used_ms, paused_turn_ms, next_seq, rev, reserved_name, tenure,
                                                hurried_by, asked_for_rematch, first_chat, marks)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(MatchMetadata, terms, seats, paused, dormant, rematch, steps,
                                                spectators_rev, spectators, receipts, authors)

std::optional<engine::Seat> MatchMetadata::seat_of(std::string_view player) const {
  const auto found = std::ranges::find_if(seats, [&](const SeatHolder& seat) { return seat.player.id == player; });
  if (found == seats.end()) return {};
  return static_cast<engine::Seat>(found - seats.begin());
}

std::vector<engine::Seat> MatchMetadata::every_seat() const {
  std::vector<engine::Seat> all(seats.size());
  for (std::size_t seat = 0; seat < all.size(); ++seat) all[seat] = static_cast<engine::Seat>(seat);
  return all;
}

int MatchMetadata::players() const { return static_cast<int>(std::ranges::count_if(seats, &SeatHolder::taken)); }

int MatchMetadata::marks() const {
  int marks = 0;
  for (const SeatHolder& seat : seats) marks += seat.marks;
  return marks;
}

std::string MatchMetadata::save() const { return nlohmann::json(*this).dump(); }

MatchMetadata MatchMetadata::restore(std::string_view saved) { return nlohmann::json::parse(saved); }

}  // namespace fray::host
