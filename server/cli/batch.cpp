#include "batch.hpp"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <mutex>
#include <thread>
#include <vector>

#include <fmt/core.h>
#include <unistd.h>

namespace fray::cli {

void run_batch(std::size_t count, int threads, const std::function<void(std::size_t)>& work,
               const std::function<void(std::size_t)>& tell) {
  const bool shows_progress = isatty(STDERR_FILENO) == 1;
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::vector<bool> is_done(count);
  std::size_t done = 0;
  std::size_t told = 0;
  const auto show_progress = [&] {
    if (shows_progress && done < count) fmt::print(stderr, "{} of {} files done", done, count);
  };
  const auto take_work = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      work(index);
      const std::scoped_lock lock(mutex);
      is_done[index] = true;
      ++done;
      if (shows_progress) std::fputs("\r\x1b[K", stderr);
      while (told < count && is_done[told]) tell(told++);
      std::fflush(stdout);
      show_progress();
    }
  };
  show_progress();
  const std::size_t wanted = threads > 0 ? threads : std::max(std::thread::hardware_concurrency(), 1U);
  std::vector<std::jthread> workers(std::min(wanted, count));
  for (std::jthread& worker : workers) worker = std::jthread(take_work);
}

}  // namespace fray::cli
