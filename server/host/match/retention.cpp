#include "fray/host/match/retention.hpp"

#include <utility>

#include <spdlog/spdlog.h>

#include "fray/host/match/match_metadata.hpp"
#include "fray/support/text.hpp"

namespace fray::host {
namespace {

constexpr int matches_pruned_at_once = 16;
constexpr int matches_unlisted_at_once = 256;
constexpr int turns_forgotten_at_once = 1000;
constexpr Duration pause_between_batches = std::chrono::milliseconds(5);
constexpr Duration pause_between_prunings = std::chrono::minutes(10);
constexpr Duration pause_between_unlistings = std::chrono::minutes(1);
constexpr Duration pause_after_failed_pruning = std::chrono::seconds(10);

// From any thread.
void after_pause(Loop& loop, Duration pause, Loop::Task task) {
  loop.post([&loop, pause, task = std::move(task)] { loop.at(loop.now() + pause, task); });
}

// The longest that an open turn of it can last.
std::chrono::seconds turn_clock_of(const store::Idle& match) {
  if (match.status != "running") return {};
  try {
    const MatchMetadata metadata = MatchMetadata::restore(match.roster);
    const TimerTerms& timer = metadata.terms.timer;
    if (metadata.paused || timer.turn_ms == 0) return {};
    return std::chrono::ceil<std::chrono::seconds>(
        std::chrono::milliseconds(std::int64_t{timer.turn_ms} + timer.bank_ms));
  } catch (const std::exception&) {
    // A match whose metadata is damaged cannot be played.
    return {};
  }
}

// Each pass goes through the idle matches a page at a time. One call to the store is under way at most, and holds it.
class Pruning : public std::enable_shared_from_this<Pruning> {
 public:
  Pruning(Loop& loop, store::Journal& journal, std::chrono::seconds age) : loop_(loop), journal_(journal), age_(age) {}

  void find() {
    journal_.read([self = shared_from_this()](store::Store& store) { self->attempt(&Pruning::read_page, store); });
  }

 private:
  void remove() {
    journal_.maintain(
        [self = shared_from_this()](store::Store& store) { self->attempt(&Pruning::remove_next, store); });
  }

  void read_page(store::Store& store) {
    page_ = store.idle(age_, page_.empty() ? store::Idle() : page_.back(), matches_pruned_at_once);
    next_ = 0;
    then(Duration::zero(), &Pruning::remove);
  }

  // What a page's matches took is freed before the next page, so a full disk gains room from the start.
  void remove_next(store::Store& store) {
    if (next_ < page_.size()) {
      const store::Idle& match = page_[next_++];
      const std::chrono::seconds age = age_ + turn_clock_of(match);
      if (match.unchanged_for >= age && store.remove(match.match, age)) ++removed_;
      return then(Duration::zero(), &Pruning::remove);
    }
    if (removed_ > 0) spdlog::info("old matches removed: {}", std::exchange(removed_, 0));
    if (store.reclaim()) return then(pause_between_batches, &Pruning::remove);
    then(page_.empty() ? pause_between_prunings : pause_between_batches, &Pruning::find);
  }

  void attempt(void (Pruning::*work)(store::Store&), store::Store& store) {
    try {
      (this->*work)(store);
    } catch (const std::exception& fault) {
      spdlog::error("cannot remove old matches: {}", printable(fault.what()));
      page_.clear();
      then(pause_after_failed_pruning, &Pruning::find);
    }
  }

  void then(Duration pause, void (Pruning::*next)()) {
    after_pause(loop_, pause, std::bind_front(next, shared_from_this()));
  }

  Loop& loop_;
  store::Journal& journal_;
  std::chrono::seconds age_;
  std::vector<store::Idle> page_;
  std::size_t next_ = 0;
  int removed_ = 0;
};

}  // namespace

void keep_pruning(Loop& loop, store::Journal& journal, std::chrono::seconds age) {
  std::make_shared<Pruning>(loop, journal, age)->find();
}

void keep_unlisting(Loop& loop, store::Journal& journal) {
  journal.maintain([&loop, &journal](store::Store& store) {
    int unlisted = 0;
    try {
      unlisted = store.unlist(abandoned_after, matches_unlisted_at_once);
      if (unlisted > 0) spdlog::debug("abandoned matches taken out of the lobby: {}", unlisted);
    } catch (const std::exception& fault) {
      spdlog::error("cannot take abandoned matches out of the lobby: {}", printable(fault.what()));
    }
    after_pause(loop, unlisted == matches_unlisted_at_once ? pause_between_batches : pause_between_unlistings,
                [&loop, &journal] { keep_unlisting(loop, journal); });
  });
}

void keep_forgetting_turns(Loop& loop, store::Journal& journal, std::chrono::seconds age) {
  journal.maintain([&loop, &journal, age](store::Store& store) {
    int forgotten = 0;
    try {
      forgotten = store.forget_turns(loop.date() - age, turns_forgotten_at_once);
    } catch (const std::exception& fault) {
      spdlog::error("cannot remove old turns from their feed: {}", printable(fault.what()));
    }
    after_pause(loop, forgotten == turns_forgotten_at_once ? pause_between_batches : pause_between_prunings,
                [&loop, &journal, age] { keep_forgetting_turns(loop, journal, age); });
  });
}

}  // namespace fray::host
