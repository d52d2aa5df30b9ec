#pragma once

#include "fray/client/ui/looks.hpp"
#include "fray/client/ui/menu.hpp"

// Everything around the map, ready to draw. An empty text or list is left out.
namespace fray::client::ui {

struct Gauge {
  std::string label;
  int value = 0;
  // 0 for a plain number, such as gold.
  int max = 0;
};

// A skill, a card or a stack of items.
struct Slot {
  enum class State : std::uint8_t {
    ready,
    // Cooling down, too dear, or with nothing in range.
    unavailable,
    // Cast in this turn or winding up: its key cancels it.
    cancellable,
    // Cast in this turn, for good.
    spent,
    aiming,
    // In real time: it fires whenever it can. Under simultaneous turns: it is sealed.
    held,
  };

  // 0 for an item that only the inventory reaches.
  Key key = 0;
  std::string title;
  std::string glyph;
  Rgb color;
  std::optional<int> sprite;
  State state = State::ready;
  // "3 mana", "free", "×2".
  std::string cost;
  // What matters most about it now: "cancel", "on", "cast", "2 turns", or else its cost.
  std::string note;
  // Turns until it is ready.
  int cooldown = 0;
  // The pack's description, and then range, area, timing and cooldown.
  std::string description;

  // For `App::hover_slot` and `App::use_slot`.
  int actor = 0;
  int place = 0;
  // The pointer or the keys are on it, and `Hud::look` and `Hud::forecast` are about it.
  bool highlighted = false;

  // Only of a card: "2" or "2+1"; "attack, fire"; the pack's description; "Charges 3".
  std::string price;
  std::string tags;
  std::string text;
  std::string variables;
  // Only of a card, once the server has told: "9 damage", or why it cannot be played.
  Sentence gist;
};

// A pile, or a place for equipment.
struct Zone {
  // For `App::open_zone`.
  int actor = 0;
  int place = 0;
  std::string title;
  int count = 0;
  // Only the count is known.
  bool hidden = false;
  // "Sword", "Wand (Charges 3)". Of a pile, only the top one.
  std::vector<Slot> items;
};

struct Hand {
  std::string title;
  std::vector<Slot> cards;
  // The resources that the actor's cards are paid with.
  std::vector<Gauge> purse;
};

// What the action in view would do to one fighter.
struct Outlook {
  int least_hp = 0;
  int most_hp = 0;
  // "-4–7 85% may kill".
  Sentence text;
};

struct Fighter {
  // The entity, for `App::click_entity` and cues.
  int id = 0;
  std::string name;
  std::string glyph;
  Rgb color;
  int hp = 0;
  int max_hp = 0;
  int shield = 0;
  bool alive = true;
  // It is listed among the foes, and its HP bar must not pass for a friend's.
  bool is_foe = false;
  // Its HP is its party's, which is in `Hud::pools`.
  bool pooled = false;
  // Its turn is open, and it has yet to act.
  bool acting = false;
  // It has acted in this phase, or has sealed its choice.
  bool done = false;
  // The keys command it.
  bool selected = false;
  // While aiming: it could be aimed at; it would be hit.
  bool in_range = false;
  bool targeted = false;
  // Of another seat's actor, most urgent first: "hurried 0:12", "away", "bot", "to act", "floor 2".
  std::vector<Sentence> whereabouts;
  // "Poison ×2 (3)", and wind-ups: "Smash in 12". A foe's zones follow: "Hand 3".
  std::vector<Sentence> statuses;
  // Only of friends, in a battle without a map. Their keys work while it is selected.
  std::vector<Slot> skills;
  // "Intent: guard", "Rage 3". A foe's hand of one or two cards comes first.
  std::vector<Sentence> variables;
  std::optional<Outlook> outlook;
  // While a round or a phase is shown, what has just happened to it: "-7", "miss".
  Sentence news;
};

// One side of the blow in view, and of the counter-blow.
struct Combatant {
  Fighter fighter;
  // "20 → 13–20".
  std::string hp;
  // What it deals: "7", "85%", "5%". All are empty if it does not strike.
  std::string damage;
  std::string hit;
  std::string critical;
  // "falls" or "may fall".
  std::string fate;
};

// Shown across the battle for a moment as a phase or a round begins.
struct Herald {
  // "Your phase".
  Sentence title;
  // "Round 3", unless the title says that.
  std::string round;
};

struct Pool {
  Gauge hp;
  bool friendly = false;
};

struct LedgerRow {
  std::string cause;
  // Negative for a loss.
  int asked = 0;
  int applied = 0;
  int hp = 0;
  // "blocked", "critical", "5 absorbed", and what each modifier left: "Strength → 9". It may need wrapping.
  std::string note;
  // The row's skill can be cancelled: `App::cancel(actor, slot)`. Otherwise `actor` is 0.
  int actor = 0;
  int slot = 0;
};

// The open turn's factors on one actor or pool, in order.
struct Ledger {
  std::string owner;
  std::vector<LedgerRow> rows;
};

// Of a recording. `App::scrub` moves it.
struct Playback {
  std::int64_t step = 0;
  std::int64_t steps = 0;
  bool playing = false;
  // "2×".
  std::string speed;
  // "Everything", "Team red".
  std::string view;
};

struct Hud {
  std::string title;
  std::string code;
  // "Round 2", "Floor 2 of 3", "Wave 1 of 3", "Survive 0:42".
  std::string progress;
  // "Your turn", "Waiting for Aki", "Paused", and the time left for it: "0:27 +1:00".
  Sentence turn;
  Sentence clock;
  // Who acts next, soonest first.
  std::vector<Fighter> order;

  // The viewer's team with its own actors first, and the rest: on a map, those in sight, nearest first. For a
  // spectator, the first seat's team and the rest.
  std::vector<Fighter> friends;
  std::vector<Fighter> foes;
  std::vector<Pool> pools;
  // The team's actors in reserve.
  std::vector<Fighter> bench;
  // The match's own: "Weather: rain".
  std::vector<std::string> variables;

  // Of the selected actor. Its gauges are its resources and then its experience, labelled "Level 2".
  std::vector<Gauge> gauges;
  std::vector<Slot> skills;
  std::vector<Slot> items;
  // It is there even when it holds no card.
  std::optional<Hand> hand;
  std::vector<Zone> piles;
  std::vector<Zone> equipment;

  // The viewer's own comes first, and is there even when it has no rows. None in real time, where a turn is too brief.
  std::vector<Ledger> ledgers;
  // What is queued, held or under way: "move north", "exploring", "following Bo".
  std::vector<std::string> orders;

  // One line that matters now: a refusal, "Aim Fireball", "Stairs down: press > to take them."
  Sentence notice;
  // What is under the cursor or the pointer; the first line is its name.
  std::vector<Sentence> look;
  // What the aimed or highlighted action would do, or why a highlighted one cannot be done.
  std::vector<Sentence> forecast;
  // In rounds on a map, a blow at one enemy: the striker and then the target. `forecast` has the rest.
  std::vector<Combatant> clash;
  // While the keys move a cursor, the terrain under it: "Forest: cost 2." `look` then leaves that out.
  std::string ground;
  std::optional<Herald> herald;
  // The last lines of chat, oldest first, for as long as they are fresh or an answer is being typed.
  std::vector<Sentence> chat;
  // While a chat line is being typed. The caret is at the end of its value.
  std::optional<Row> entry;
  std::optional<Playback> playback;
  // Most useful first.
  std::vector<Hint> hints;
};

}  // namespace fray::client::ui
