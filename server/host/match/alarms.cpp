#include "fray/host/match/alarms.hpp"

#include <spdlog/spdlog.h>

#include "fray/host/base/limits.hpp"
#include "fray/support/text.hpp"

namespace fray::host {
namespace {

constexpr int matches_woken_at_once = 256;

// It lives on the loop, but for its calls to the store.
class Alarms : public std::enable_shared_from_this<Alarms> {
 public:
  Alarms(Loop& loop, store::Journal& journal, Outages& outages, MatchDirectory& matches, const Ownership* ownership)
      : loop_(loop), journal_(journal), outages_(outages), matches_(matches), ownership_(ownership) {}

  void beat(store::Store& store) {
    std::string failure;
    try {
      outages_.beat(store);
    } catch (const std::exception& fault) {
      failure = printable(fault.what());
    }
    loop_.post([self = shared_from_this(), failure] { self->beaten(failure); });
  }

 private:
  void beaten(const std::string& failure) {
    if (std::exchange(last_failure_, failure) != failure && !failure.empty())
      spdlog::error("turn timers stand still, since the store fails: {}", failure);
    loop_.at(loop_.now() + limits::beat, [self = shared_from_this()] {
      self->journal_.maintain([self](store::Store& store) { self->beat(store); });
    });
    if (failure.empty() && !is_waking_) find({});
  }

  void find(const store::Alarm& after) {
    const store::NodeId node = ownership_ != nullptr ? ownership_->node(loop_.now()) : 0;
    is_waking_ = ownership_ == nullptr || node != 0;
    if (!is_waking_) return;
    journal_.maintain([self = shared_from_this(), after, node](store::Store& store) {
      std::vector<store::Alarm> page;
      try {
        page = store.alarms(self->loop_.date() + limits::wake_ahead, node, after, matches_woken_at_once);
      } catch (const std::exception& fault) {
        spdlog::debug("cannot read the deadlines: {}", printable(fault.what()));
      }
      self->loop_.post([self, page = std::move(page)] { self->wake(page); });
    });
  }

  // A backlog is loaded a page at a time, so that it does not crowd the players' commits out.
  void wake(const std::vector<store::Alarm>& page) {
    is_waking_ = page.size() == matches_woken_at_once;
    if (!is_waking_) {
      for (const store::Alarm& alarm : page) matches_.wake(alarm.match);
      return;
    }
    loading_ = page.size();
    const auto loaded = [self = shared_from_this(), last = page.back()] {
      self->loop_.post([self, last] {
        if (--self->loading_ == 0) self->find(last);
      });
    };
    for (const store::Alarm& alarm : page) matches_.wake(alarm.match, loaded);
  }

  Loop& loop_;
  store::Journal& journal_;
  Outages& outages_;
  MatchDirectory& matches_;
  const Ownership* ownership_;
  std::string last_failure_;
  bool is_waking_ = false;
  std::size_t loading_ = 0;
};

}  // namespace

void keep_alarms(Loop& loop, store::Journal& journal, Outages& outages, MatchDirectory& matches,
                 const Ownership* ownership) {
  const auto alarms = std::make_shared<Alarms>(loop, journal, outages, matches, ownership);
  journal.run([alarms](store::Store& store) { alarms->beat(store); });
}

}  // namespace fray::host
