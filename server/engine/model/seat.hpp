#pragma once

#include "fray/engine/model/input.hpp"

namespace fray::engine {

// `entering` lasts from a late `Enter` until the open turn is over.
enum class Controller : std::uint8_t { player, bot, absent, entering, resigned };
constexpr auto names_of(Controller) { return name_list("player", "bot", "absent", "entering", "resigned"); }

// A `travel`, `rest`, `explore` or `follow` under way, and how things stood at its last turn.
struct Errand {
  EntityId actor = EntityId::none;
  // Where it is going for now. Empty for a rest.
  std::optional<Cell> goal;
  int turns = 0;
  Hp hp = 0;
  int foes_in_view = 0;
  int prompts = 0;
  bool was_recovered = false;
  // The next stretch of its way, last cell first.
  std::vector<Cell> route;
  // Turns in a row that it has waited for a friend.
  int waited = 0;
  bool explores = false;
  // Whom it follows.
  EntityId leader = EntityId::none;

  ActionKind kind() const {
    if (explores) return ActionKind::explore;
    if (leader != EntityId::none) return ActionKind::follow;
    return goal ? ActionKind::travel : ActionKind::rest;
  }
};

// An action that waits for its simultaneous round to resolve. It names its actor, in true ids.
struct SealedChoice {
  Action action;
  // Its actor has nothing more to choose.
  bool is_closing = false;
};

struct SeatState {
  Controller controller = Controller::player;
  std::string actor_class;
  std::vector<EntityId> actors;
  // Both as commanded, in the team's ids.
  std::vector<Action> queue;
  std::optional<Action> held;
  std::vector<Errand> errands;
  std::vector<SealedChoice> choices;
  // To a required prompt, sealed likewise.
  std::optional<Action> answer;
  // In its turn that is under way, those that it has cancelled too.
  int free_actions = 0;
  // For a bot under loose turns: the ticks that have passed for players and not yet for it.
  int ticks_behind = 0;

  bool in_play() const { return controller == Controller::player || controller == Controller::bot; }
};

}  // namespace fray::engine
