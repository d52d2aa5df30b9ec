#pragma once

#include <chrono>

#include "fray/client/match.hpp"
#include "fray/protocol/phrases/english.hpp"

// The English for things, as narration.hpp has it for events. Names and titles pass through as they are: whoever draws
// them must escape their control characters.
namespace fray::client {

using protocol::phrases::capitalised;
using protocol::phrases::Sentence;
using protocol::phrases::title_or;
using protocol::phrases::Tone;

// A server's message, with a capital and a full stop.
std::string as_sentence(std::string_view message);
// Leaves out the empty ones.
std::string joined(const std::vector<std::string>& parts, std::string_view between = ", ");
// "1 turn", "3 turns".
std::string counted(std::int64_t count, std::string_view noun);
// "1:05", rounded up to a second. From an hour on "5h 03m", and from a day on "2d 23h".
std::string time_text(std::chrono::milliseconds time);
// A server's RFC 3339 time in the local zone: "4 Mar 18:02", with the year if that is not near. Empty if it is no time.
std::string date_text(std::string_view date,
                      std::chrono::system_clock::time_point now = std::chrono::system_clock::now());

// Whether an actor is its player's only one. In rounds a rival may have more in reserve, so none is.
bool goes_by_players_name(const Match& match, const protocol::Entity& entity);
// For a list: the player's name if the actor is that player's only one, or else its title.
std::string label_of(const Match& match, const protocol::Entity& entity);
// What caused a factor: "Blood pact", "Attack".
std::string label_of(const protocol::Factor& factor);
// "Strength → 9", "stopped by Ward".
std::string label_of(const protocol::Modification& modification);
// "Charges 3", "Intent: guard". Empty for an empty text or list.
std::string label_of(const protocol::Variable& variable);
// "Wand (Charges 3)", "Potion ×2".
std::string label_of(const protocol::Ability& item);
// "Weapon: Sword" for equipment and for a hand of one or two, if they can be seen, and otherwise "Draw pile 12".
bool is_told_by_name(const protocol::Zone& zone);
std::string label_of(const protocol::Zone& zone);
// "Poison ×2 (3)".
Sentence label_of(const protocol::Status& status);
// "priority +1", or empty for 0.
std::string priority_text(const protocol::Ability& ability);
// "Forest: cost 2, blocks sight.", and then the pack's description.
std::string description_of(const protocol::Terrain& terrain);
// A player's name, "Bot" or "Seat 2".
std::string seat_name(const Match& match, int seat);

// The labels that are not empty.
std::vector<std::string> labels_of(const std::vector<protocol::Variable>& variables);
// "3 mana, 1 rage".
std::string price_text(const std::vector<protocol::Quantity>& price);
// The pack's description, and then its aim, area, price, timing and cooldown. That a card takes no time goes
// without saying.
std::string description_of(const protocol::Ability& ability, bool on_map, bool is_card = false);
// "move north", "cast fireball".
std::string action_text(const Match& match, const protocol::Action& action);

}  // namespace fray::client
