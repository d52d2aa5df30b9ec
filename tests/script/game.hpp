#pragma once

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "fray/content/pack.hpp"
#include "fray/engine/battle.hpp"

namespace fray::engine {

// A hero with cards, a wand and a squire in reserve, beside an orc. The hero's first skill runs `lua.it` at an enemy.
class Game {
 public:
  static constexpr EntityId hero{1};
  static constexpr EntityId orc{2};
  static constexpr EntityId squire{3};

  // `changes` are fields to merge into the pack. `lua` has the fields of the file's table, from line 2.
  explicit Game(const std::string& lua, const std::string& changes = "") : battle(setup_of(lua, changes)) {
    EXPECT_FALSE(battle.apply(Start{}));
  }

  static Game running(const std::string& body, const std::string& changes = "") {
    return Game("it = function(effect) local me, foe = effect.user, effect.target " + body + " end", changes);
  }

  // "accepted", the script's error, or else the refusal.
  std::string answer_to(const Action& action) {
    Verdict refusal = battle.apply(Command{Seat{}, action});
    if (!battle.script_errors().empty()) return battle.script_errors().front();
    return refusal ? std::string(refusal->reason) : "accepted";
  }

  static Action strike() { return {.kind = ActionKind::cast, .target = orc}; }
  std::string cast() { return answer_to(strike()); }

  bool is_legal(ActionKind kind) const {
    return std::ranges::any_of(battle.legal(Seat{}), [&](const Legal& one) { return one.action.kind == kind; });
  }

  // The latest step's lines without their places, joined by "/".
  std::string printed() const {
    std::string text;
    for (const std::string& line : battle.printed())
      text += (text.empty() ? "" : "/") + line.substr(line.find(": ") + 2);
    return text;
  }

  const Actor& actor(EntityId id) const { return battle.world().get(id).actor(); }

  Battle battle;

 private:
  static Setup setup_of(const std::string& lua, const std::string& changes) {
    nlohmann::json pack = nlohmann::json::parse(R"({"format": 1, "name": "game", "scripts": ["lua.lua"],
      "stats": {"might": 0}, "resources": {"mana": {}}, "damage_types": {"fire": {}},
      "variables": {"charges": 0, "mood": "calm", "seen": [], "plot": {"default": 7, "shown": "nobody"}},
      "zones": {"hand": {"usable": true, "manual": true}, "deck": {"shown": "count"}, "belt": {"manual": true, "in_force": true}},
      "tables": {"chart": {"file": "chart.csv", "default": 1}, "loot": "loot.csv", "herd": "herd.csv"},
      "statuses": {"block": {"shield": 0}, "mark": {"tags": ["curse"], "stacking": "stack"}},
      "items": {"jab": {"tags": ["attack"], "cost": 0, "effects": [{"heal": 1}]}, "gem": {}, "wand": {"variables": {"charges": 3}}},
      "skills": {"it": {"target": "enemy", "cost": 0, "cancellable": true, "effects": [{"script": "lua.it"}]},
                 "nap": {"cost": 0, "cancellable": true, "effects": [{"heal": 1}]}},
      "actors": {
        "hero": {"hp": 100, "attack": 10, "skills": ["it", "nap"], "resources": {"mana": 5}, "items": {"gem": 2},
                 "zones": {"hand": ["jab", "wand", "wand"], "deck": ["gem", "jab"], "belt": []}},
        "orc": {"hp": 100, "attack": 1, "ai": "idle", "tags": ["brute"], "zones": {"hand": ["jab"]}}, "squire": {"hp": 9}},
      "scenarios": {"s": {"map": ["....#..."], "victory": "none", "spawns": [
        {"actor": "hero", "team": "us", "seat": 0, "at": [0, 0]}, {"actor": "orc", "team": "them", "at": [1, 0]},
        {"actor": "squire", "team": "us", "seat": 0, "reserve": true}, {"actor": "orc", "team": "them", "at": [7, 0]}]}}})");
    pack.merge_patch(nlohmann::json::parse("{" + changes + "}"));
    const auto rules = content::load_pack({{"pack.json", pack.dump()},
                                           {"lua.lua", "return {\n" + lua + "}"},
                                           {"chart.csv", "of,fire,note\nwater,1.5,wet\n2,-3,\n"},
                                           {"loot.csv", "item,weight\ngem,1\n"},
                                           {"herd.csv", "actor,weight\nsquire,1\n"}},
                                          "game")
                           ->rules;
    return {rules, {rules, &rules->scenarios.at("s")}, {}};
  }
};

// What the body prints, or why the cast is not accepted.
inline std::string output_of(const std::string& body, const std::string& changes = "") {
  Game game = Game::running(body, changes);
  const std::string answer = game.cast();
  return answer == "accepted" ? game.printed() : answer;
}

// What the second prints, in a script that follows the first.
inline std::string output_after(const std::string& first, const std::string& second) {
  return output_of(first + " end, next = function(effect) local me, foe = effect.user, effect.target " + second,
                   R"("skills": {"it": {"effects": [{"script": "lua.it"}, {"script": "lua.next"}]}})");
}

}  // namespace fray::engine
