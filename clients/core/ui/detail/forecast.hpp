#pragma once

#include "fray/client/ui/hud.hpp"

// The English for previews.
namespace fray::client::ui::detail {

// "Rat: 4–7 damage, 85% to hit, may kill." Empty if the action does nothing to it.
Sentence forecast_for(const Match& match, const protocol::Preview& preview, int id);
// A line for each recipient, the target first, and then what makes the forecast unsure.
std::vector<Sentence> forecast_of(const Match& match, const protocol::Preview& preview);
std::optional<Outlook> outlook_for(const Match& match, const protocol::Preview& preview, int id);
// For `Hud::clash`, but for its `fighter`.
Combatant combatant_in(const Match& match, const protocol::Preview& preview, const protocol::Entity& actor);
// "6–9 damage", over every aim. Empty if it changes nobody's HP.
std::string gist_of(const std::vector<protocol::Preview>& previews);

}  // namespace fray::client::ui::detail
