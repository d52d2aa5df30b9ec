#pragma once

#include <cstdint>
#include <map>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include "fray/engine/world/world.hpp"

namespace fray::replay {

// Of an actor or an object; of a pickup, its item.
const engine::Definition& kind_of(const engine::Entity& entity);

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

}  // namespace fray::replay
