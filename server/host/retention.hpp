#pragma once

#include "fray/host/loop.hpp"
#include "fray/store/journal.hpp"

namespace fray::host {

// From now on, removes the matches that have not changed for `age`: a few at a time, so that commits get in between.
void keep_pruning(Loop& loop, store::Journal& journal, std::chrono::seconds age);

}  // namespace fray::host
