#pragma once

#include "fray/host/match/job.hpp"
#include "fray/host/match/live_match.hpp"
#include "fray/protocol/lobby_requests.hpp"

// What the requests of those who are in a match do to it. Refusals are thrown as protocol::Error.
namespace fray::host::jobs {

// `what` names the request, as in "resigning".
void require_status(const MatchRecord& record, engine::Phase needed, std::string_view what);

// The seat of that number, if the match has it.
engine::Seat require_seat(const MatchRecord& record, int number);

struct NumberedCommand {
  engine::Command command;
  std::int64_t seq = 0;
  std::optional<engine::Tick> tick;
};

Answer command(LiveMatch& live, const Job& job, const NumberedCommand& numbered);
Answer preview(const LiveMatch& live, const Job& job, const engine::Command& command, engine::Aims aims);
Answer threats(const LiveMatch& live, const Job& job, engine::Seat seat);
void resign(LiveMatch& live, engine::Seat seat);
Answer set_paused(LiveMatch& live, const Job& job, engine::Seat seat, bool paused);
Answer chat(LiveMatch& live, const Job& job, Place place, const Player& player, const protocol::request::Chat& chat);
Answer mark(LiveMatch& live, const Job& job, const Player& player, const protocol::request::Mark& mark);
Answer ping_cell(LiveMatch& live, const Job& job, engine::Seat seat, engine::Cell at);
Answer hurry(LiveMatch& live, const Job& job, engine::Seat by, int number);
// These three are for an operator or a backend. `winner` is a team.
void end(LiveMatch& live, const std::optional<std::string>& winner);
void give_boon(LiveMatch& live, const engine::Boon& boon);
void hand_over(LiveMatch& live, int number, bool to_bot);

}  // namespace fray::host::jobs
