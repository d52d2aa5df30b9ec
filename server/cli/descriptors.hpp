#pragma once

#include <sys/resource.h>

namespace fray::cli {

// The usual soft limit, 1,024, would be the limit on connections.
inline void raise_descriptor_limit() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace fray::cli
