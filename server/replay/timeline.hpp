#pragma once

#include <deque>
#include <istream>
#include <map>

#include "fray/replay/inputs.hpp"
#include "fray/replay/limits.hpp"
#include "fray/replay/marks.hpp"
#include "fray/replay/origin.hpp"

namespace fray::replay {

// A match's inputs with keyframes among them, so that any step is a short run from a saved battle.
// Once built it does not change, and any number of threads may read it.
class Timeline {
 public:
  const Origin& origin() const { return origin_; }
  // The code in its recording, if it came from one.
  const std::string& match() const { return match_; }
  const std::vector<Mark>& marks() const { return marks_; }
  std::int64_t steps() const { return std::ssize(inputs_); }
  // Steps count from 1.
  const engine::Input& input(std::int64_t step) const { return inputs_.at(step - 1); }
  engine::Facts facts(std::int64_t step) const;
  // Why it ends before its recording does, or empty.
  const std::string& warning() const { return warning_; }
  // Roughly, in memory: this, and a cursor on it where the battle is largest.
  std::size_t bytes() const { return keyframe_bytes_ + input_bytes_; }
  std::size_t cursor_bytes() const { return cursor_bytes_; }

 private:
  friend class TimelineBuilder;
  friend class Cursor;

  struct Keyframe {
    std::int64_t step = 0;
    std::string saved;
  };

  explicit Timeline(Origin origin) : origin_(std::move(origin)), setup_(origin_.setup()) {}

  Origin origin_;
  engine::Setup setup_;
  std::deque<engine::Input> inputs_;
  // By step, for the few that have any.
  std::map<std::int64_t, engine::Facts> facts_;
  // In step order, from step 0.
  std::vector<Keyframe> keyframes_;
  std::size_t keyframe_bytes_ = 0;
  std::size_t input_bytes_ = 0;
  std::size_t cursor_bytes_ = 0;
  std::string match_;
  std::vector<Mark> marks_;
  std::string warning_;
};

using TimelinePointer = std::shared_ptr<const Timeline>;

class TimelineBuilder {
 public:
  explicit TimelineBuilder(Origin origin, std::size_t keyframe_budget_bytes = limits::keyframe_bytes);

  // Throws, and leaves the step out, if the input is refused, gives another digest or is one too many. Only `finish`
  // may follow that.
  void add(RecordedInput recorded, std::optional<std::uint64_t> digest);
  std::size_t bytes() const { return timeline_.bytes() + timeline_.cursor_bytes(); }
  TimelinePointer finish(std::string match = {}, std::string warning = {}, std::vector<Mark> marks = {}) &&;

 private:
  void add_keyframe();

  Timeline timeline_;
  engine::Battle battle_;
  std::size_t budget_bytes_;
  std::int64_t effort_between_keyframes_;
  std::int64_t effort_ = 0;
};

// As many of a recording's steps as are whole and play as recorded. Under another `pack`, as many as still apply.
// Throws if not even the header can be used.
TimelinePointer read_timeline(std::istream& recording, const std::shared_ptr<const content::Pack>& pack = nullptr);

// One watcher's place on a timeline.
class Cursor {
 public:
  explicit Cursor(TimelinePointer timeline);

  const TimelinePointer& timeline() const { return timeline_; }
  const engine::Battle& battle() const { return battle_; }
  std::int64_t step() const { return step_; }
  bool at_end() const { return step_ == timeline_->steps(); }

  // Not at the end.
  void advance();
  // Makes one move, a jump to a keyframe or a step, so that a server can pause between them. False once it is there.
  // A target past the end stands for the end.
  bool approach(std::int64_t target);
  void seek(std::int64_t target);

 private:
  TimelinePointer timeline_;
  engine::Battle battle_;
  std::int64_t step_ = 0;
};

}  // namespace fray::replay
