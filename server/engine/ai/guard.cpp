#include "fray/engine/ai/ai.hpp"
#include "fray/engine/ai/perception.hpp"
#include "fray/engine/ai/tactics.hpp"

namespace fray::engine::ai {

// Fights from where it stands.
Action guard(const World& world, const Entity& self, Roller roller) {
  if (!self.actor().windups.empty()) return Action::wait();
  const auto deed = best_deed(world, self, perceived(world, self, Side::enemies), roller);
  return deed ? deed->action : Action::wait();
}

}  // namespace fray::engine::ai
