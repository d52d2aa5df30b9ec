#pragma once

#include "fray/content/node.hpp"
#include "fray/engine/battle.hpp"
#include "fray/replay/narration.hpp"

namespace fray::replay {

// Compares what a script expects with the state and the events, as the wire has them. Only what it names is compared,
// and an absent node expects nothing.
class Expectations {
 public:
  Expectations(const engine::Battle& battle, const Names& names) : battle_(battle), names_(names) {}

  void check_actors(const content::Node& actors) const;
  void check_state(const content::Node& state) const;
  void check_preview(const content::Node& pattern, engine::Seat seat, const engine::Preview& preview) const;
  // In that order, with any others between them.
  void check_events(const content::Node& patterns, const nlohmann::json& events) const;
  void check_no_events(const content::Node& patterns, const nlohmann::json& events) const;

 private:
  // Empty, and reported, if no event could fit it.
  std::optional<nlohmann::json> event_pattern(const content::Node& pattern) const;

  const engine::Battle& battle_;
  const Names& names_;
};

}  // namespace fray::replay
