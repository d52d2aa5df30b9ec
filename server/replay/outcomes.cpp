#include "fray/replay/outcomes.hpp"

#include <set>

#include <fmt/core.h>

#include "fray/support/text.hpp"

namespace fray::replay {

MatchEnding ending_of(const engine::World& world, std::int64_t steps) {
  const std::vector<std::string>& teams = world.scenario().teams;
  MatchEnding ending{.is_finished = world.outcome.has_value(), .steps = steps, .tick = world.tick};
  if (world.outcome && world.outcome->winner) ending.winner = teams.at(number_of(*world.outcome->winner));
  for (const std::string& team : teams) ending.hp[team] = 0;
  std::set<engine::EntityId> pools;
  for (const engine::Entity& entity : world.entities) {
    if (!entity.is_actor()) continue;
    const engine::Actor& actor = entity.actor();
    if (actor.pool == engine::EntityId::none || pools.insert(actor.pool).second)
      ending.hp[teams.at(number_of(entity.team))] += actor.ledger.hp();
  }
  return ending;
}

std::string Outcomes::result_text() const {
  const auto in_words = [](const MatchEnding& ending) -> std::string {
    if (ending.winner) return "a win for " + printable(*ending.winner);
    return ending.is_finished ? "over with no winner" : "unfinished";
  };
  return has_same_winner() ? "still " + in_words(now) : fmt::format("was {}, is now {}", in_words(was), in_words(now));
}

std::string Outcomes::text() const {
  std::string text = result_text();
  const auto add = [&](std::string_view what, std::int64_t before, std::int64_t after) {
    if (before != after) text += fmt::format("; {} {} -> {}", what, before, after);
  };
  add("steps", was.steps, now.steps);
  add("ticks", was.tick, now.tick);
  for (const auto& [team, hp] : was.hp)
    add("HP of " + printable(team), hp, now.hp.contains(team) ? now.hp.at(team) : 0);
  if (inputs_replaced > 0) text += fmt::format("; recorded choices that no longer apply: {}", inputs_replaced);
  return text;
}

}  // namespace fray::replay
