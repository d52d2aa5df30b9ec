#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include <malloc.h>

namespace fray::cli {

// Left alone, glibc learns to keep ever larger blocks in the heap, where a big match leaves holes that stay resident.
inline void give_large_blocks_back() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
  mallopt(M_TRIM_THRESHOLD, 4 << 20);
#endif
}

// Nor does it give back the free pages within its heap, of which a crowd of matches leaves many.
inline std::jthread give_free_pages_back() {
  return std::jthread([](const std::stop_token& stop) {
    constexpr std::chrono::seconds interval{20};
    std::mutex mutex;
    std::condition_variable_any stopped;
    std::unique_lock lock(mutex);
    while (!stopped.wait_for(lock, stop, interval, [&] { return stop.stop_requested(); })) {
#ifdef __GLIBC__
      malloc_trim(0);
#endif
    }
  });
}

}  // namespace fray::cli
