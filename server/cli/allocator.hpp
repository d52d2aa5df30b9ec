#pragma once

#include <malloc.h>

namespace fray::cli {

// Left alone, glibc learns to keep ever larger blocks in the heap, where a big match leaves holes that stay resident.
inline void give_large_blocks_back() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
  mallopt(M_TRIM_THRESHOLD, 4 << 20);
#endif
}

}  // namespace fray::cli
