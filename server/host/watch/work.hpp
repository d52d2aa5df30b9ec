#pragma once

#include "fray/host/match/job.hpp"

namespace fray::host {

// Calls `step` a slice at a time on the asker's loop until it returns false, and then `done`. If either throws, the
// request is refused.
void work_on(const Job& request, std::string match, std::function<bool()> step, std::function<void()> done);

}  // namespace fray::host
