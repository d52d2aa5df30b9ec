#pragma once

#include "fray/host/budget/memory_charge.hpp"
#include "fray/host/watch/replay_catalog.hpp"
#include "fray/view/viewer.hpp"

namespace fray::host {

// One connection's place in a recording, and the lines that show it. Its session owns it, on that session's loop.
class Watcher {
 public:
  // Throws protocol::Error if the payer has no room for another battle.
  Watcher(ReplayAccess access, const AccountPointer& payer);

  const ReplayAccess& access() const { return access_; }
  replay::Cursor& cursor() { return cursor_; }

  // An empty name is the fullest view that it may have. Throws protocol::Error for one that it may not, and for a team
  // that has no seat.
  void look_as(std::string team);

  // For a match that goes on. The cursor is then at the start, unless the timeline is the same.
  void renew(ReplayAccess access);

  // Takes a step, and appends its update if this view hears of it.
  void advance(std::string& lines);
  void append_snapshot(std::string& lines) const;
  void append_position(std::string& lines) const;

 private:
  std::vector<std::string_view> teams() const;

  ReplayAccess access_;
  MemoryCharge memory_;
  replay::Cursor cursor_;
  std::string team_;
  view::Viewer viewer_ = view::omniscient;
  std::int64_t rev_ = 0;
};

using WatcherPointer = std::shared_ptr<Watcher>;

}  // namespace fray::host
