#include "fray/simulate/simulate.hpp"

#include <mutex>

#include "fray/simulate/match.hpp"
#include "fray/support/files.hpp"

namespace fray::simulate {
namespace {

void make_folder(const std::filesystem::path& folder) {
  std::error_code fault;
  std::filesystem::create_directories(folder, fault);
  if (fault) throw FileError(folder, fault.message());
}

Summary play_with(bots::Kind bot, Plan plan, int number) {
  plan.bots = {bot};
  plan.maps_deaths = false;
  plan.record.reset();
  return play_match(plan, number);
}

// One seed is played every way at once, so that no match need be kept for its pair.
void play_seed(Study& study, int number, std::mutex& guard) {
  std::optional<Summary> first;
  if (study.against) first = play_match(*study.against, number);
  for (Run& run : study.runs) {
    Summary own = play_match(run.plan, number);
    std::optional<Summary> checked;
    if (number <= study.checked_matches) checked = play_with(study.check_bot, run.plan, number);
    const std::scoped_lock lock(guard);
    run.summary += own;
    if (checked) run.bot_check.add(own, *checked);
    if (first) {
      run.difference.add(*first, own);
    } else {
      first = std::move(own);
    }
  }
}

}  // namespace

void play_study(Study& study, const Workers& workers) {
  for (const Run& run : study.runs) {
    if (run.plan.record) make_folder(*run.plan.record);
  }
  std::mutex guard;
  workers.run(study.runs.at(0).plan.matches, [&](int task) { play_seed(study, task + 1, guard); });
}

}  // namespace fray::simulate
