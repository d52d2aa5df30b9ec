#pragma once

#include "fray/host/match/match_record.hpp"

// What a game's backend is told of a match. Once the match is over, this is its result.
namespace fray::host {

// Each of these writes fields into an open object.
void write_report(JsonWriter& out, const MatchRecord& record);
void write_hashes(JsonWriter& out, const replay::Origin& origin);

}  // namespace fray::host
