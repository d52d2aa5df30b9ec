#pragma once

#include "fray/host/match/match_record.hpp"
#include "fray/store/store.hpp"

// What the store keeps with each match, so that lists and quick matches load none.
namespace fray::host {

bool is_in_lobby(const MatchRecord& record);
store::Listing listing_of(const MatchRecord& record);

}  // namespace fray::host
