#pragma once

#include "fray/host/match/match_directory.hpp"

namespace fray::host {

// From now on, beats each second, and loads the matches whose stored alarms are about to go off. The first beat comes
// before all that the journal is given after this call. `ownership` is null for a server that has its store to itself.
void keep_alarms(Loop& loop, store::Journal& journal, Outages& outages, MatchDirectory& matches,
                 const Ownership* ownership);

}  // namespace fray::host
