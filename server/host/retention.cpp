#include "fray/host/retention.hpp"

#include <spdlog/spdlog.h>

#include "fray/support/text.hpp"

namespace fray::host {
namespace {

constexpr int matches_at_once = 16;
constexpr Duration pause_between_batches = std::chrono::milliseconds(20);
constexpr Duration pause_when_done = std::chrono::minutes(10);

}  // namespace

void keep_pruning(Loop& loop, store::Journal& journal, std::chrono::seconds age) {
  journal.run([&loop, &journal, age](store::Store& store) {
    int removed = 0;
    try {
      removed = store.prune(age, matches_at_once);
      if (removed > 0) spdlog::info("old matches removed: {}", removed);
    } catch (const std::exception& fault) {
      spdlog::error("cannot remove old matches: {}", printable(fault.what()));
    }
    loop.post([&loop, &journal, age, pause = removed == matches_at_once ? pause_between_batches : pause_when_done] {
      loop.at(loop.now() + pause, [&loop, &journal, age] { keep_pruning(loop, journal, age); });
    });
  });
}

}  // namespace fray::host
