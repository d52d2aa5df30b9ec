#pragma once

#include "fray/host/match.hpp"

// What each request does to its match.
namespace fray::host::jobs {

struct Order {
  engine::Command command;
  std::int64_t seq = 0;
  std::optional<engine::Tick> tick;
};

Answer created(Match& match, const Job& job);
Answer join(Match& match, const Job& job, const Player& player);
Answer spectate(Match& match, const Job& job);
Answer view(Match& match, const Job& job, std::optional<engine::Seat> seat);
Answer command(Match& match, const Job& job, const Order& order);

}  // namespace fray::host::jobs
