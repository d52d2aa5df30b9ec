#pragma once

#include <functional>

#include "fray/replay/timeline.hpp"
#include "fray/view/viewer.hpp"

// A recording as printable text, with line ends.
namespace fray::replay {

std::string show_summary(const TimelinePointer& timeline);

// Gives `print` each step from `first` to `last`: its input, and then a line for each event.
void show_log(const TimelinePointer& timeline, std::int64_t first, std::int64_t last,
              const std::function<void(std::string_view)>& print);

// The map, and each actor with its ledger.
std::string show_state(const Cursor& cursor, view::Viewer viewer);

// As a snapshot has it.
std::string state_as_json(const Cursor& cursor, view::Viewer viewer);

}  // namespace fray::replay
