#pragma once

#include "fray/client/wording.hpp"

// The English for what happens in a match. Events' sentences come from protocol/phrases.json.
namespace fray::client {

// `match` is as it stood before the event. Empty for an event that is not worth a line.
std::optional<Sentence> narrate(const Match& match, const protocol::Event& event);

// "Your turn", "Aki's turn", "Waiting for players".
std::string turn_text(const Match& match);

// Of a finished match: "Victory", and then "Team blue wins."
Sentence verdict(const Match& match);
Sentence outcome(const Match& match);

}  // namespace fray::client
