#include "fray/bots/kind.hpp"

#include <algorithm>

namespace fray::bots {

std::optional<Kind> kind_named(std::string_view name) {
  constexpr auto names = names_of(Kind{});
  const auto* found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt : std::optional(static_cast<Kind>(found - names.begin()));
}

Kind usual_kind(const engine::Scenario& scenario) {
  if (scenario.tick_rate > 0) return Kind::basic;
  const auto has_script = [](const engine::ActorKind* kind) { return kind != nullptr && kind->ai_script != nullptr; };
  const auto seats_a_script = [&](const engine::Spawn& spawn) { return spawn.seat && has_script(spawn.kind); };
  const bool has_own = scenario.bot_script != nullptr || std::ranges::any_of(scenario.classes, has_script) ||
                       std::ranges::any_of(scenario.spawns, seats_a_script);
  return has_own ? Kind::pack : Kind::search;
}

}  // namespace fray::bots
