#pragma once

#include <cstdint>

#include "fray/host/match/job.hpp"
#include "fray/host/watch/watcher.hpp"
#include "fray/protocol/watch_requests.hpp"

// Moving a watcher through its recording. No match is involved: each of these plays the steps on the asker's own loop,
// a slice at a time, and then answers the request.
namespace fray::host {

// Answers with a snapshot of that step.
void show_step(const Job& request, const WatcherPointer& watcher, std::int64_t step);
// Answers with the updates of the next steps.
void play_steps(const Job& request, const WatcherPointer& watcher, const protocol::request::Step& wanted);
// The same, on a later reading of a match that goes on.
void play_new_steps(const Job& request, const WatcherPointer& watcher, ReplayAccess access,
                    const protocol::request::Step& wanted);

}  // namespace fray::host
