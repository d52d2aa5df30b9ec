#pragma once

#include "fray/host/job.hpp"
#include "fray/host/table.hpp"

// What the requests of those who are in a match do to it. Refusals are thrown as protocol::Error.
namespace fray::host::jobs {

// `what` names the request, as in "resigning".
void require_status(const Game& game, engine::Phase needed, std::string_view what);

struct Order {
  engine::Command command;
  std::int64_t seq = 0;
  std::optional<engine::Tick> tick;
};

Answer command(Table& table, const Job& job, const Order& order);
void resign(Table& table, engine::Seat seat);
Answer set_paused(Table& table, const Job& job, engine::Seat seat, bool paused);
Answer chat(Table& table, const Job& job, Place place, const Player& player, const protocol::request::Chat& chat);
// These two are for an operator or a backend. `winner` is a team.
void end(Table& table, const std::optional<std::string>& winner);
void give_boon(Table& table, const engine::Boon& boon);

}  // namespace fray::host::jobs
