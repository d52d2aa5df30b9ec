#pragma once

#include "fray/host/base/loop.hpp"
#include "fray/store/journal.hpp"

// The store's housekeeping. Each job works a little at a time, so that commits get in between.
namespace fray::host {

inline constexpr std::chrono::minutes abandoned_after{15};

// From now on, removes the matches that have not changed for `age` since their turn clock could have run out.
void keep_pruning(Loop& loop, store::Journal& journal, std::chrono::seconds age);

// From now on, takes abandoned matches out of the lobby and the quick pool.
void keep_unlisting(Loop& loop, store::Journal& journal);

// From now on, removes the entries of the feed of turns that are older than `age`.
void keep_forgetting_turns(Loop& loop, store::Journal& journal, std::chrono::seconds age);

}  // namespace fray::host
