#pragma once

#include "fray/host/watch/screenings.hpp"
#include "fray/view/viewer.hpp"

namespace fray::host {

// One connection's place in a recording, and the lines that show it. It lives on that connection's loop.
class Watcher {
 public:
  explicit Watcher(Screening screening) : screening_(std::move(screening)), cursor_(screening_.timeline) {}

  const Screening& screening() const { return screening_; }
  replay::Cursor& cursor() { return cursor_; }

  // An empty name is the full view. Throws protocol::Error for a team that has no seat, and so no view.
  void look_as(const std::string& team);

  // Takes a step, and appends its update if this view hears of it.
  void advance(std::string& lines);
  void append_snapshot(std::string& lines) const;
  void append_position(std::string& lines) const;

 private:
  std::vector<std::string_view> teams() const;

  Screening screening_;
  replay::Cursor cursor_;
  std::string team_;
  view::Viewer viewer_ = view::omniscient;
  std::int64_t rev_ = 0;
};

}  // namespace fray::host
