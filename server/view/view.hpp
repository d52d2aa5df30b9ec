#pragma once

#include <functional>

#include "fray/engine/battle.hpp"
#include "fray/support/json_writer.hpp"
#include "fray/view/omissions.hpp"
#include "fray/view/viewer.hpp"

// A battle as one viewer may know it. Applying a step's events to the state before it gives the state after it.
namespace fray::view {

void write_state(JsonWriter& out, const engine::Battle& battle, Viewer viewer, bool seeded);
// With only some of the entities that the viewer sees, and so without the order of their turns.
void write_part_of_state(JsonWriter& out, const engine::Battle& battle, Viewer viewer, bool seeded,
                         const std::function<bool(const engine::Entity&)>& is_shown);

// Whether the latest step tells this viewer anything. If not, even an empty update would give something away.
bool hears(const engine::Battle& battle, Viewer viewer);

// The list of the latest step's events.
void write_events(JsonWriter& out, const engine::Battle& battle, Viewer viewer);

// The same for one viewer after another. What two in a row share is encoded once.
class StepEvents {
 public:
  explicit StepEvents(const engine::Battle& battle) : battle_(battle) {}

  void write(JsonWriter& out, Viewer viewer, Omissions omitted = {});

 private:
  const engine::Battle& battle_;
  // With a seat only under loose turns.
  std::optional<Viewer> team_;
  bool omits_order_ = false;
  std::string team_events_;
};

}  // namespace fray::view
