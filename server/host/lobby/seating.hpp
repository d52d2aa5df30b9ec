#pragma once

#include "fray/host/match/job.hpp"
#include "fray/host/match/library.hpp"
#include "fray/host/match/live_match.hpp"

// The jobs that decide who plays which seat, and when a match starts.
namespace fray::host::jobs {

struct SeatRequest {
  Player player;
  // Empty for the seat's own actor.
  std::string class_name;
  std::optional<int> seat;
  // For that seat, and checked already.
  bool has_ticket = false;
};

// Throws protocol::Error unless the name is empty or one of the scenario's classes.
void check_class(const engine::Scenario& scenario, const std::string& name);

// The seats that this player could take now, lowest first. With an empty id, those that anyone could.
std::vector<engine::Seat> free_seats(const MatchRecord& record, std::string_view player);
bool is_in_quick_pool(const MatchRecord& record);

// Returns whether it did.
bool start_if_ready(LiveMatch& live);
Answer created(LiveMatch& live, const Job& job);
// `names_match` is for requests that did not say which match.
Answer join(LiveMatch& live, const Job& job, const SeatRequest& wanted, bool names_match = false);
// Refuses with `match_full`, and leaves the quick pool, unless those who wait here are still connected and the library
// still offers its pack.
Answer join_quickly(LiveMatch& live, const Job& job, const SeatRequest& wanted, const Library& library);
Answer spectate(LiveMatch& live, const Job& job, const Player& player);
Answer choose_class(LiveMatch& live, const Job& job, engine::Seat seat, const std::string& name);
Answer start(LiveMatch& live, const Job& job, const Player& player, bool with_bots);
// Whoever asks.
void start_early(LiveMatch& live, bool with_bots);
Answer leave(LiveMatch& live, const Job& job, engine::Seat seat);

// A bot that stood in for the seat's player steps down.
void take_back_seat(LiveMatch& live, engine::Seat seat);

}  // namespace fray::host::jobs
