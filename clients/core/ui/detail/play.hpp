#pragma once

#include "fray/client/ui/board.hpp"
#include "fray/client/ui/detail/aim.hpp"
#include "fray/client/ui/detail/held_keys.hpp"
#include "fray/client/ui/detail/page.hpp"
#include "fray/client/ui/detail/replay_controls.hpp"
#include "fray/client/ui/hud.hpp"

namespace fray::client::ui::detail {

// The screen of a match that has started: what the player has selected and is aiming, and what keys and clicks do.
class Play {
 public:
  Play(Session& its_session, Pages& its_pages) : session(its_session), pages(its_pages) {}

  // play_input.cpp
  void press(Key key);
  void hold(Key key, bool down);
  void hover(std::optional<Cell> cell);
  void click(Cell cell);
  void hover_entity(int id);
  void click_entity(int id);
  void hover_slot(int actor_id, int place);
  void click_slot(int actor_id, int place);
  void open_zone(int actor_id, int place);
  // In a duel of one against one there is no hero to select, so the direction keys go through the skills.
  bool chooses_from_list() const;

  // play_previews.cpp
  // Call it after every change. With `only_needed`, it asks for nothing that is only to be looked at.
  void ask_for_previews(bool only_needed);
  // What the forecast is about: the aim, or else the highlighted thing, or else what a click would do.
  std::optional<Question> in_view() const;
  // The highlighted thing's place in `things_of` its owner is in `highlight`.
  std::optional<Thing> highlighted() const;
  // A key has been pressed for something that `legal` does not list, and the server has yet to say whether it can be.
  bool awaits_consent() const { return wish_.has_value(); }

  // play_marching.cpp
  // Whether the direction keys move `cursor` over the map: for an actor that marches, and between phases.
  bool has_cursor() const;
  // Those of `actor`, as the server lists them.
  std::vector<Cell> cells_in_reach() const;
  std::vector<const protocol::Entity*> foes_in_range() const;
  bool can_undo_march() const;
  void undo_march();
  // The cursor's cell, or else the pointer's. Empty while the player only watches a phase.
  std::optional<Cell> pointed_at() const;
  bool wants_threats() const;
  void toggle_threats();

  // play_teamwork.cpp
  void ping(Cell cell);
  // At the cursor, or else the pointer, or else the player's actor.
  void ping_here();
  void hurry();
  void follow();
  // Looks at a new ping, or else at the next teammate. After the last, it returns to the player's own actor.
  void view_friend();

  // Call it before a key or a click. It ends what is being shown, and returns whether that is all the input does.
  bool skips(Key key);
  // An enemy's phase, a round or the actor's own action is being shown, so what it could do is out of date.
  bool is_watching() const { return session.pacing.holds_player() || is_behind_own_actor(); }
  // Catches up with the state. Returns whether that opened a dialog.
  bool settle();

  const Match& match() const { return session.match(); }
  // Whom the screen is about: the selected actor, or the most fitting. Null if nobody is in sight.
  const protocol::Entity* subject() const;
  // The subject, if the player can command it.
  const protocol::Entity* actor() const;
  // A cell of the floor that is on the screen.
  Cell viewpoint() const;
  void select_next(int by);

  // Each of these is for `actor`, and tells the player if there is none.
  void act(protocol::Action action);
  // `place` is in `things_of` it.
  void use(int place);
  // With `wait`, or `end_turn` if the pack has taken that away.
  void pass() { act({.kind = can_wait_ ? "wait" : "end_turn"}); }
  bool can_wait() const { return can_wait_; }
  // Asks first, if several actors would lose their phase.
  void end_turn();
  void attack();
  void take_stairs(Terrain stairs);
  void cancel(int actor_id, int slot);
  void cancel_latest();

  Session& session;
  Pages& pages;
  std::optional<Aim> aim;
  // The chat line being typed.
  std::optional<protocol::request::Chat> entry;
  // What the pointer is over.
  std::optional<Cell> hovered;
  int hovered_entity = 0;
  // While `has_cursor`. The pointer moves it too, but only the keys move what the camera shows.
  Cell cursor{};
  Cell centre{};
  bool shows_all_threats = false;
  struct Highlight {
    int actor = 0;
    int place = 0;
    bool by_pointer = false;
  };
  std::optional<Highlight> highlight;
  HeldKeys held_keys;
  ReplayControls replay_controls{session};

 private:
  struct Wish {
    int user = 0;
    protocol::Action action;
    protocol::Ability ability;
    // With one target, it is fired at once, even on a map.
    bool skips_aim = false;
    Question question;
    Clock::time_point made = Clock::now();
  };

  // What is worth knowing before the player points at it.
  std::vector<Question> questions_ahead() const;
  // What a click under the cursor or the pointer would do.
  std::optional<protocol::Action> action_pointed_at() const;

  const protocol::Entity* needed_actor();
  void attempt(Wish wish);
  void grant_wish();
  void begin(const Wish& wish);
  void fire();
  void send_held_keys();
  bool open_due_dialog();
  bool open_due_prompt();
  bool open_required_prompt();

  // Its march or its closing action is still being shown.
  bool is_behind_own_actor() const;
  void follow_with_cursor();
  bool press_with_cursor(Key key);
  void choose_cell(Cell cell);
  void aim_attack_at(const protocol::Entity& foe);
  void select(int id);
  void send_in(const protocol::Entity& reserve);

  void type(Key key);
  bool press_aiming(Key key);
  bool press_real_time(Key key);
  bool press_action(Key key);
  bool press_highlighting(Key key);
  void highlight_next(int by, bool only_cards);
  // Of the actor's thing that has that key.
  std::optional<int> place_of_key(Key key) const;
  bool is_card_key(Key key) const;
  // What a click on a foe, or on a cell where nobody stands, does. Empty if it is none of that.
  std::optional<protocol::Action> approach(const protocol::Entity& entity) const;
  std::optional<protocol::Action> approach(Cell cell) const;

  std::optional<Wish> wish_;
  // As of the player's last turn.
  bool can_wait_ = true;
  int selected_ = 0;
  // Each screen asks for the subject many times, and a swarm is long to look through.
  mutable int fittest_ = 0;
  // The match's count of changes, and the player's seat.
  mutable std::pair<std::int64_t, std::optional<int>> fittest_as_of_{-1, std::nullopt};
  bool selected_was_due_ = false;
  bool could_hold_ = false;
  bool told_death_ = false;
  bool told_outcome_ = false;
  bool told_required_ = false;
  // The actors that have been offered a march, and those that have been offered steps in its place.
  std::set<int> marchers_;
  std::set<int> steppers_;
  // The round, the actor and its cell that the cursor last went to by itself.
  std::optional<std::tuple<std::int64_t, int, Cell>> cursor_went_to_;
  // The actor and the names of the prompts whose dialog has opened by itself.
  std::pair<int, std::vector<std::string>> told_prompts_;
};

}  // namespace fray::client::ui::detail
