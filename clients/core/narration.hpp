#pragma once

#include "fray/client/match.hpp"

// The English for a match. Names and titles pass through as they are: whoever draws them keeps them from being obeyed.
namespace fray::client {

// From the viewer's side.
enum class Tone : std::uint8_t { plain, good, bad, notice };

struct Sentence {
  std::string text;
  Tone tone = Tone::plain;
};

// `match` is as it stood before the event. Empty for an event that is not worth a line.
std::optional<Sentence> narrate(const Match& match, const protocol::Event& event);

// "Your turn", "Aki's turn", "Waiting for players".
std::string turn_text(const Match& match);

// Of a finished match: "Victory", and then "Team blue wins."
Sentence verdict(const Match& match);
std::string outcome_text(const std::optional<std::string>& winner, std::string_view reason);

// For a list: the player's name, or else the actor's title.
std::string label_of(const Match& match, const protocol::Entity& entity);
// What caused a factor: "Blood pact", "Attack".
std::string label_of(const Match& match, const protocol::Factor& factor);

std::string capitalised(std::string_view text);
// A server's message, with a capital and a full stop.
std::string as_sentence(std::string_view message);

}  // namespace fray::client
