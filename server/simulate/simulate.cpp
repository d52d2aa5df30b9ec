#include "fray/simulate/simulate.hpp"

#include <atomic>
#include <future>
#include <mutex>

#include <fmt/core.h>

#include "fray/simulate/match.hpp"
#include "fray/support/files.hpp"
#include "fray/support/text.hpp"

namespace fray::simulate {

Summary play_all(const Plan& plan, int threads, const Progress& progress) {
  plan.check();
  if (plan.record) {
    std::error_code fault;
    std::filesystem::create_directories(*plan.record, fault);
    if (fault) throw FileError(*plan.record, fault.message());
  }
  Summary summary;
  std::mutex guard;
  std::atomic<int> next = 1;
  const auto work = [&] {
    for (int number = next++; number <= plan.matches; number = next++) {
      try {
        const Summary one = play_match(plan, number);
        const std::scoped_lock lock(guard);
        summary += one;
        if (progress) progress(static_cast<int>(summary.matches));
      } catch (const std::exception& fault) {
        next = plan.matches + 1;
        throw std::runtime_error(
            fmt::format("match {}, with the seed {}: {}", number, quote(plan.seed_of(number)), fault.what()));
      }
    }
  };
  std::vector<std::future<void>> workers(std::min(threads, plan.matches));
  for (auto& worker : workers) worker = std::async(std::launch::async, work);
  for (auto& worker : workers) worker.get();
  return summary;
}

}  // namespace fray::simulate
