#pragma once

#include <cstddef>
#include <functional>

namespace fray::cli {

// Calls `work` for each index below `count` on that many threads, or with 0 on every core, and then `tell` in the
// order of the indexes, one at a time. Meanwhile a terminal on stderr shows how many are done. Neither may throw.
void run_batch(std::size_t count, int threads, const std::function<void(std::size_t)>& work,
               const std::function<void(std::size_t)>& tell);

}  // namespace fray::cli
