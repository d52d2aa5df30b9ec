#pragma once

#include <deque>

#include "fray/client/ui/board.hpp"
#include "fray/client/ui/cue.hpp"
#include "fray/client/ui/hud.hpp"
#include "fray/client/ui/settings.hpp"

namespace fray::client::ui {

// A whole game client but for the drawing. A front end passes on input, calls `poll` once a frame, and draws:
//
//   if (app.shows_match()) { board(), or else a party battle from hud(); hud(); log(); }
//   if (menu()) the menu, over the match if there is one
//   if (banner() is not empty) the banner, over everything
//
// What it gives changes only with input, or when `poll` returns true, so a front end may keep it until then. All texts
// are UTF-8 and may be other people's: draw them as text, whatever they hold.
class App {
 public:
  // Connects and enters a match if the settings say so. If that fails it throws, and `what()` is one sentence for the
  // player. Later failures are shown on the screen instead.
  explicit App(Settings settings);
  App(const App&) = delete;
  App& operator=(const App&) = delete;
  ~App();

  // A typed character, or a key of keys.hpp. Repeats count.
  void press(Key key);
  // With `Settings::tells_held_keys`, as well as `press`: a key went down or came up. Only real time heeds it.
  void hold(Key key, bool down);
  // For when the window loses the keyboard.
  void release_keys();
  // Whether characters go into a field. A numpad then gives digits, and the front end's own shortcuts must rest.
  bool wants_text() const;

  // The pointer is over, or clicks, a row of the menu.
  void select(int row);
  void choose(int row);
  // The pointer is over a cell, or has left the map. It moves the aim, and fills `Hud::look`.
  void hover(std::optional<protocol::Cell> cell);
  // Fires what is being aimed, or else attacks, steps or travels there. For a right click, press escape.
  void click(protocol::Cell cell);
  // Points it out to the team.
  void ping(protocol::Cell cell);
  // The same as `hover` and `click`, for a fighter in a list or a party battle. A click on one of the player's own
  // selects it.
  void hover_entity(int id);
  void click_entity(int id);
  // For a `Slot`. Pointing at it shows what it would do, and using it selects its owner and does what its key would.
  void hover_slot(int actor, int place);
  void use_slot(int actor, int place);
  // Lists what lies in a `Zone`.
  void open_zone(int actor, int place);
  // For a `LedgerRow`.
  void cancel(int actor, int slot);
  // Moves a recording to a point between 0 and 1.
  void scrub(double fraction);

  // Takes in what the server sent, waiting up to `timeout` for it. Returns whether anything below has changed, apart
  // from `tick`.
  bool poll(std::chrono::milliseconds timeout = {});
  // The server is about to answer, so a front end that sleeps between polls should wake soon.
  bool awaits_answer() const;
  // The same for a preview, which holds up no input.
  bool awaits_preview() const;
  // The player has asked to quit.
  bool has_quit() const;

  bool shows_match() const;
  // A cursor is on the map or the fighters, and Enter confirms it.
  bool is_aiming() const;
  // The direction keys move a cursor over the map in place of an actor, as for marches.
  bool has_cursor() const;
  std::optional<Menu> menu() const;
  // "Reconnecting…", or the countdown of a player who is being hurried. Usually empty.
  std::string banner() const;
  // What the player has asked to have on the clipboard since the last call.
  std::optional<std::string> take_copied();
  // Those since the last call, oldest first. Only so many are kept for a front end that never calls it.
  std::vector<Cue> take_cues();

  // These need `shows_match`. While a round or a phase is being shown, the match is behind the client's.
  const Match& match() const;
  // Empty in a battle without a map.
  std::optional<Board> board() const;
  Hud hud() const;
  // What has happened, oldest first. Chat is in the `Hud`.
  const std::deque<Sentence>& log() const;
  // The state's tick. In real time it runs on smoothly between updates, and `is_moving` is true.
  double tick() const;
  bool is_moving() const;

  // For a front end's own requests, such as for a tileset. Null until connected; another after each new connection.
  Client* client();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace fray::client::ui
