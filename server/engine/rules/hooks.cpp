#include "fray/engine/rules/hooks.hpp"

#include "fray/engine/rules/effects/applying.hpp"

namespace fray::engine {

const Hooks& hooks_of(const Entity& entity) {
  static const Hooks none;
  if (const Actor* actor = std::get_if<Actor>(&entity.body)) return actor->kind->hooks;
  const Object* object = std::get_if<Object>(&entity.body);
  return object != nullptr ? object->kind->hooks : none;
}

void run_hook(World& world, const Entity& entity, Effects Hooks::* hook) {
  const Effects& effects = hooks_of(entity).*hook;
  if (effects.empty()) return;
  Use use = on_self(entity, Cause::hook);
  if (!entity.is_actor()) use.targets.clear();
  // One death's hook can cause another's, so hooks count as reactions.
  world.react([&] { apply_effects(world, effects, use); });
}

}  // namespace fray::engine
