#include "fray/replay/authors_state.hpp"

#include <nlohmann/json.hpp>

#include "fray/view/view.hpp"

namespace fray::replay {

std::string authors_state(const engine::Battle& battle, bool seeded) {
  const auto shown_to = [&](view::Viewer viewer) {
    std::string text;
    JsonWriter out(text);
    view::write_state(out, battle, viewer, seeded);
    return text;
  };
  if (!battle.world().seals_choices()) return shown_to(view::omniscient);

  // Only a recording's view has them, and it lacks the looks.
  nlohmann::json state = nlohmann::json::parse(shown_to(view::omniscient));
  const nlohmann::json recorded = nlohmann::json::parse(shown_to(view::recorder));
  for (const char* field : {"turn", "turns", "orders"}) {
    if (recorded.contains(field)) state[field] = recorded[field];
  }
  return state.dump();
}

nlohmann::json latest_events_of(const engine::Battle& battle) {
  std::string text;
  JsonWriter out(text);
  view::write_events(out, battle, view::recorder);
  return nlohmann::json::parse(text);
}

}  // namespace fray::replay
