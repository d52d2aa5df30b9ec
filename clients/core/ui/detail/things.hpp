#pragma once

#include "fray/client/keys.hpp"
#include "fray/client/match.hpp"
#include "fray/client/ui/detail/previews.hpp"

// What an actor can cast, play or use, as one list.
namespace fray::client::ui::detail {

// It points into the state.
struct Thing {
  enum class Kind : std::uint8_t { skill, card, item };

  Kind kind = Kind::skill;
  // Without its aim.
  protocol::Action action;
  const protocol::Ability* ability = nullptr;
  Key key = 0;
};

// Skills by slot, then cards, then the bag, then usable equipment. Cards take the digits that the skills leave.
std::vector<Thing> things_of(const protocol::Entity& actor);
// `use`, `drop` and so on, for an item of a zone, or of the bag if that is null.
protocol::Action item_action(std::string kind, const protocol::Entity& actor, const protocol::Zone* zone, int index);

bool has_hand(const protocol::Entity& actor);
// At a cell or in a direction, and not at an actor.
bool is_aimed_at_ground(const Match& match, const protocol::Ability& ability);

// Whether an open turn waits for this actor.
bool is_due(const protocol::State& state, int id);
// With `actor` filled in, if the seat has several.
protocol::Action done_by(const Match& match, const protocol::Entity& user, protocol::Action action);
Question question_about(const Match& match, const protocol::Entity& user, const protocol::Action& action,
                        const protocol::Ability& ability);
// Whether a listed action is `action` by this actor, however it is aimed.
bool is_way_of(const protocol::Action& listed, const protocol::Action& action, int actor);
// The ways that the server lists for it. In another's turn there is no list.
std::vector<const protocol::Action*> ways_of(const Match& match, int user, const protocol::Action& action);

bool can_cancel(const Match& match, const protocol::Entity& actor, int slot);
bool can_afford(const protocol::Entity& actor, const std::vector<protocol::Quantity>& price);
// Whether to draw it as ready. In the player's turn the server says; otherwise it is a guess from price and cooldown.
bool seems_ready(const Match& match, const protocol::Entity& user, const Thing& thing);

}  // namespace fray::client::ui::detail
