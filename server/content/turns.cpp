#include "fray/content/turns.hpp"

#include <fmt/format.h>

#include "fray/support/text.hpp"

namespace fray::content {

void read_turns(Fields& fields, engine::Scenario& scenario) {
  scenario.contact = scenario.sight;
  fields.optional("turns").fields([&](Fields& parts) {
    const Node mode = parts.required("mode");
    const std::optional<engine::Turns> chosen = mode.choice<engine::Turns>("turn mode");
    scenario.turns = chosen.value_or(scenario.turns);
    const Node contact = parts.optional("contact");
    scenario.contact = contact.number(1, engine::limits::range).value_or(scenario.contact);
    if (contact && chosen && chosen != engine::Turns::loose) contact.fail(R"(this counts only with "mode": "loose")");
    if (scenario.turns != engine::Turns::ordered && scenario.tick_rate > 0)
      mode.fail("in real time nobody waits for a turn, so leave out either this or the tick_rate");
  });
}

int usual_round_ticks(const engine::Scenario& scenario) {
  const int usual = engine::Scenario().round_ticks;
  return scenario.turns == engine::Turns::phases ? std::max(usual, static_cast<int>(scenario.teams.size())) : usual;
}

void check_round(const Node& where, const engine::Scenario& scenario) {
  if (scenario.turns != engine::Turns::phases || scenario.round_ticks >= std::ssize(scenario.teams)) return;
  where.fail(fmt::format(R"(each of the {0} teams needs a tick for its phase, but "round_ticks" is {1}; )"
                         "make it at least {0}, or leave it out",
                         scenario.teams.size(), scenario.round_ticks));
}

void check_mover(const Node& where, const engine::ActorKind& kind, const engine::Scenario& scenario) {
  if (!kind.movement || scenario.turns != engine::Turns::loose) return;
  where.fail(fmt::format(R"({} has "movement", and nobody marches under "loose" turns; )"
                         "leave that field out, or choose another mode",
                         quote(kind.name)));
}

}  // namespace fray::content
