#pragma once

#include <mutex>
#include <optional>

#include "fray/host/base/loop.hpp"
#include "fray/store/store.hpp"

namespace fray::host {

// What this server knows of the time in which nobody could play, which deadlines do not count. It learns that by
// beating: each second every server tells the store that it is there. The `Host` owns it. Safe on any thread.
class Outages {
 public:
  // A server that has its store to itself knows that it was away before its first beat, however briefly.
  Outages(const Loop& loop, bool is_in_cluster) : loop_(loop), is_in_cluster_(is_in_cluster) {}

  // Throws as the store does.
  void beat(store::Store& store);
  // The store counts its first alarm as a beat, at the time of the entry. So after a slow commit it may find an outage
  // that lies before this server's last beat.
  void note_stored_alarm(Date time_of_entry);
  struct Known {
    // With their graces.
    std::chrono::milliseconds total{};
    // Set if the last beat is so long ago that the total may lack one: the time since that beat.
    std::optional<Duration> in_doubt;
  };
  Known known() const;

 private:
  const Loop& loop_;
  bool is_in_cluster_;
  mutable std::mutex mutex_;
  std::optional<Date> last_beat_;
  // Of those that were stored since the last beat began.
  Date oldest_entry_ = Date::max();
  std::chrono::milliseconds total_{};
};

}  // namespace fray::host
