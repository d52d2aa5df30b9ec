#include "fray/client/ui/detail/dialogs.hpp"

namespace fray::client::ui::detail {
namespace {

void add_real_time_keys(Form& form, const Play& play) {
  const bool holds = play.session.settings.tells_held_keys;
  form.fact("arrows, numpad, hjkl yubn", "move while held");
  form.fact("1 to 0", holds ? "use a skill while held" : "switch a skill on or off");
  form.fact("HJKL YUBN", "aim skills that way");
}

void add_cursor_keys(Form& form) {
  form.fact("arrows, numpad, hjkl", "move the cursor");
  form.fact("Enter on a cell in reach", "march there");
  form.fact("Enter on one of yours; Tab", "select it, then list its actions; the next");
  form.fact("Enter on an enemy; f", "forecast an attack; Enter strikes");
  form.fact("Esc, Backspace, c", "undo the march");
  form.fact("1 to 0", "use a skill");
  form.fact(". Space; e", "wait; end the turn for all of yours");
}

void add_turn_keys(Form& form, const Play& play) {
  const Match& match = play.match();
  if (play.has_cursor()) return add_cursor_keys(form);
  if (play.chooses_from_list()) {
    form.fact("arrows; Enter", "see what each skill would do; seal it");
    form.fact("1 to 0", "seal that skill at once");
    return form.fact("f; . Space", "attack; wait");
  }
  if (match.has_map()) {
    form.fact(has_diagonals(match.state) ? "arrows, numpad, hjkl yubn" : "arrows, numpad, hjkl",
              "move, or attack what stands there");
  } else {
    form.fact("arrows, Tab", "select a hero, or a target");
  }
  form.fact(match.has_map() ? "f" : "f, Enter", "attack");
  form.fact(". Space", "wait");
  form.fact("1 to 0", "cast a skill or play a card; again to cancel");
  form.fact("c", "cancel the latest skill");
  form.fact("e", "end the turn of your whole party");
}

void add_watching_keys(Form& form) {
  form.fact("Space", "play or pause");
  form.fact("left, right", "one step back, or on");
  form.fact("up, down", "faster, or slower");
  form.fact("0 to 9, End", "jump to that tenth, or the end");
  form.fact("Page Up, Page Down", "a little back, or on");
  form.fact("v", "each team's view, or the full one");
  form.fact("f", "fork: play on from here yourself");
}

void add_acting_keys(Form& form, const Play& play) {
  const Match& match = play.match();
  match.in_real_time() ? add_real_time_keys(form, play) : add_turn_keys(form, play);
  if (match.is_simultaneous()) form.fact("Backspace", "take your choice back, until all have chosen");
  if (match.has_rounds()) form.fact("Enter, while others act", "skip to your next turn");
  if (match.has_map()) form.fact("E", "show or hide where enemies could strike");
  form.fact("[ ]", "see what each would do; Enter uses it");
  form.fact("a s d; i; D", "use an item; the inventory; piles");
  if (match.has_map() && match.has_rounds()) {
    form.fact("g; P", "pick up; ping a cell for your team");
  } else if (match.has_map()) {
    form.fact("g ,", "pick up");
    form.fact("> <", "go to the stairs, or take them");
    form.fact("r; w", "rest; explore, until something happens");
    form.fact("F; v", "follow a friend; look at one");
    form.fact("P", "ping a cell for your team");
  }
  form.fact("!; W", "hurry a teammate; who is where");
  if (!match.has_rounds()) form.fact("Backspace", "withdraw what is queued");
  form.fact("o; p", "an open choice or shop; pause");
}

}  // namespace

Page help_page(Play& play) {
  return [&play](Form& form) {
    form.menu.kind = Menu::Kind::help;
    form.menu.title = {"Keys"};
    if (play.match().seat) add_acting_keys(form, play);
    if (play.match().playback) add_watching_keys(form);
    if (!play.match().seat) form.fact("Tab", "follow another actor");
    const bool travels =
        play.match().seat && play.match().has_map() && !play.match().has_rounds() && !play.has_cursor();
    form.fact("x", travels ? "look; Enter then travels there" : "look");
    form.fact("z", "stats, skills and statuses");
    form.fact("t T", "chat to all, or the team");
    form.fact("m; M", "earlier messages; earlier chat");
    if (can_mark(play)) form.fact("X; O", "mark that something went wrong; your matches");
    form.fact("Esc; :; q", "the menu; all commands; quit");
    form.on(key::help, "close", [&play] { play.pages.close(); });
  };
}

}  // namespace fray::client::ui::detail
