#pragma once

#include <optional>
#include <string>

#include "fray/replay/timeline.hpp"

// Making a scripted test of a stretch of a recording.
namespace fray::replay {

struct CutPlan {
  // The test expects what happened after this step, up to and with `to`. By default that is a few steps.
  std::int64_t at = 0;
  std::optional<std::int64_t> to;
  std::string name;
  std::string note;
  // It keeps what made no difference to those steps too.
  bool is_whole = false;
};

// For the steps that led up to a mark.
CutPlan plan_for(const Mark& mark, const TimelinePointer& timeline);

struct Cut {
  std::string text;
  // The step of its position, which is before `at` if that is in mid-turn; and the last that it plays.
  std::int64_t from = 0;
  std::int64_t to = 0;
  std::size_t entities_left_out = 0;
  // Why it fails under the timeline's own pack, or empty.
  std::string failure;
};

// Throws if no test can be made.
Cut cut(const TimelinePointer& timeline, const CutPlan& plan);

}  // namespace fray::replay
