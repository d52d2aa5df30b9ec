#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "fray/engine/battle.hpp"

namespace fray::kit {

// A small game. Its JSON parts are the fields of an object, without the braces around them.
//
// A letter on the map spawns the actor of that name, which has 100 HP and an attack of 10 unless `actors` says
// otherwise. Capitals are on team "blue" with a seat each; small letters are on team "red" with none. Ids follow the
// letters' order, capitals first. "X" is kept for corpses. The victory rule is "none".
struct Script {
  std::vector<std::string> map;
  std::string actors;
  std::string skills;
  std::string items;
  // Spawn fields by letter, as in `"B": {"actor": "A", "seat": 0, "hp": 5}`. A null takes a default away.
  std::string legend;
  // Any other fields of the scenario, and of the pack.
  std::string scenario;
  std::string pack;
  std::string seed = "scene";
  // The text of a script file, whose functions are `lua.NAME`.
  std::string lua;
};

// A started battle, played and inspected in the words of the rules. A copy is a battle of its own.
class Scene {
 public:
  explicit Scene(const Script& script);
  // A scenario of a pack in server/packs. Its actors' glyphs are their letters.
  static Scene shipped(std::string_view pack, std::string_view scenario, std::string_view seed = "scene");

  // Acts for the seat whose turn it is, and runs on to the next choice.
  engine::Verdict attempt(const engine::Action& action);
  // The same, as text: "accepted", or the code and reason, as in "illegal_action: a wall is in the way".
  std::string answer_to(const engine::Action& action);
  // These throw if the action is refused.
  void act(const engine::Action& action);
  void move(engine::Direction direction) { act(engine::Action::move(direction)); }
  void wait() { act(engine::Action::wait()); }
  void cast(int slot) { act(engine::Action::cast(slot)); }
  void cancel(int slot) { act(engine::Action::cancel(slot)); }
  void use(std::string item) { act(engine::Action::use(std::move(item))); }

  // Aimed at an actor by its letter, at a cell, or in a direction.
  engine::Action aimed(engine::Action action, char target) const;
  void cast(int slot, char target) { act(aimed(engine::Action::cast(slot), target)); }
  void cast(int slot, engine::Cell at) { act({.kind = engine::ActionKind::cast, .slot = slot, .at = at}); }
  void cast(int slot, engine::Direction way) {
    act({.kind = engine::ActionKind::cast, .direction = way, .slot = slot});
  }
  void act(engine::ActionKind kind) { act(engine::Action{.kind = kind}); }

  // For that actor's seat, where several have open turns. Throws if the action is refused.
  void act(char letter, const engine::Action& action) { apply(engine::Command{entity(letter).seat.value(), action}); }
  // The action, naming that actor, for its seat.
  engine::Command command(char letter, engine::Action action) const;
  // As text, like `answer_to`.
  std::string order(char letter, const engine::Action& action);
  // Any input. It runs on to the next choice.
  engine::Verdict play(const engine::Input& input);
  // Throws if it is refused.
  void apply(const engine::Input& input);

  // With a cast at cells listed once for each of them.
  std::vector<engine::Action> legal() const;

  // `nth` counts in reading order, where a letter is on the map more than once.
  const engine::Entity& entity(char letter, int nth = 0) const;
  engine::Hp hp(char letter) const { return entity(letter).actor().ledger.hp(); }
  // Its statuses in order, as in "burning 2, poisoned 3 x2": each with the turns that it has left, and its stacks.
  std::string statuses(char letter) const;
  // A stat, a resource, a declared variable or a count of items.
  int amount(char letter, std::string_view name) const;
  // Its items there from the top, as in "potion*2 wand(3)": each with its count, and its variables' numbers.
  std::string zone(char letter, std::string_view name) const;

  // The letter of the actor that must choose, or '-'.
  char turn() const;
  // The same for every open turn.
  std::string turns() const;
  engine::Tick tick() const { return world().tick; }
  // "running", or the ending and its winner, as in "last_team blue".
  std::string outcome() const;
  // The map as it is now, with its rows joined by "/".
  std::string drawn() const;

  // What the latest accepted action caused, or else the start.
  template <class Kind>
  std::vector<Kind> events() const {
    std::vector<Kind> found;
    for (const auto& [event, audience] : events_) {
      if (const auto* wanted = std::get_if<Kind>(&event)) found.push_back(*wanted);
    }
    return found;
  }
  // The names of those events, joined by spaces.
  std::string story() const;

  const engine::Setup& setup() const { return world().setup; }
  const engine::World& world() const { return battle_.world(); }
  engine::Battle& battle() { return battle_; }

 private:
  Scene(const engine::Setup& setup, std::string letters);

  char letter_of(const engine::Entity& entity) const;

  engine::Battle battle_;
  // In spawn order.
  std::string letters_;
  std::vector<engine::AddressedEvent> events_;
};

// For a test that drives a Battle itself. Throws content::InvalidPack.
engine::Setup setup_of(const Script& script);

// Of every open turn.
std::vector<engine::Legal> all_legal(const engine::Battle& battle);
std::vector<engine::Action> spelled_out(const std::vector<engine::Legal>& legal);

}  // namespace fray::kit

namespace fray::engine {

// So that GoogleTest shows a cell as [3,1].
void PrintTo(Cell cell, std::ostream* out);

}  // namespace fray::engine
