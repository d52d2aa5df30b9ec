#include "fray/engine/ai/ai.hpp"

namespace fray::engine::ai {

Action idle(const World& /*world*/, const Entity& /*self*/, Roller /*roller*/) { return Action::wait(); }

}  // namespace fray::engine::ai
