#include "fray/simulate/workers.hpp"

#include <future>
#include <map>
#include <mutex>
#include <vector>

namespace fray::simulate {

int Workers::run(int count, const std::function<void(int)>& task) const {
  std::mutex guard;
  int next = 0;
  int done = 0;
  std::map<int, std::exception_ptr> faults;
  const auto work = [&] {
    std::unique_lock lock(guard);
    while (next < count && faults.empty() && (next == 0 || !is_stopped())) {
      const int own = next++;
      lock.unlock();
      try {
        task(own);
      } catch (...) {
        lock.lock();
        faults[own] = std::current_exception();
        return;
      }
      lock.lock();
      ++done;
      if (progress) progress(done, count);
    }
  };
  if (progress) progress(0, count);
  std::vector<std::future<void>> workers(std::min(threads, count));
  for (auto& worker : workers) worker = std::async(std::launch::async, work);
  for (auto& worker : workers) worker.get();
  if (!faults.empty()) std::rethrow_exception(faults.begin()->second);
  return done;
}

}  // namespace fray::simulate
