#pragma once

#include <map>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "fray/engine/world/world.hpp"

namespace fray::replay {

// The kind of each entity that a match has had, also after it has left.
class Names {
 public:
  // Call it before and after a step, or else with the events of every step.
  void learn(const engine::World& world);
  void learn(const nlohmann::json& events);

  // `orc #5`, or `#5` for one that it does not know.
  std::string of(const nlohmann::json& id) const;
  const std::map<std::int64_t, std::string>& kinds() const { return kinds_; }

 private:
  std::map<std::int64_t, std::string> kinds_;
};

// One printable line, for any JSON at all: `orc #5 moves to [7,3]`.
std::string narrate_event(const nlohmann::json& event, const Names& names);

// The same for a step's events, without those that only keep a client's model up to date.
std::vector<std::string> narrate_events(const nlohmann::json& events, const Names& names);

// `15 damage from attack by hero #1`: a factor of a ledger, or an `hp` event.
std::string narrate_factor(const nlohmann::json& factor, const Names& names);

// The `name` of each kind of event that the engine has.
std::vector<std::string_view> event_names();

}  // namespace fray::replay
