#pragma once

#include "fray/client/ui/detail/session.hpp"

// How a phase or a simultaneous round stands.
namespace fray::client::ui::detail {

// "Your phase", "Enemy phase", or for a spectator "Phase of team red".
Sentence phase_title(const Match& match, const std::string& team);
// For `Hud::turn`. Empty where it is as in other modes.
Sentence round_line(const Session& session);
// "Round 3", "Round 3 · 2 to act". Empty in other modes.
std::string round_text(const Match& match);
// It has acted in this phase, or is the player's and has sealed its choice.
bool is_done(const Match& match, const protocol::Entity& actor);
// The player's own actors that have yet to act.
std::vector<const protocol::Entity*> yet_to_act(const Match& match);

// What the player has chosen for this round. Empty while the round is shown, when it is no secret any more.
std::vector<protocol::Action> sealed_choices(const Session& session);
// "Ember", "Switch to Owl", "wait".
std::string choice_text(const Match& match, const protocol::Action& choice);
// Of another seat: "choosing", "has chosen", or empty if it is not known to have been asked.
Sentence choice_note(const Session& session, int seat);

}  // namespace fray::client::ui::detail
