#pragma once

#include <string_view>
#include <vector>

#include "fray/host/match/match_record.hpp"

// Which seats of a match can still be taken.
namespace fray::host {

// Whoever it may be reserved for.
bool is_vacant(const MatchRecord& record, engine::Seat seat);
// The seats that this player could take now, lowest first. With an empty id, those that anyone could.
std::vector<engine::Seat> free_seats(const MatchRecord& record, std::string_view player);

}  // namespace fray::host
