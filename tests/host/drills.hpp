#pragma once

#include <sstream>

#include "fray/host/match/archive.hpp"
#include "fray/replay/verify.hpp"
#include "rig.hpp"

namespace fray::host {

// Small scenarios in which nobody dies, each for one way of hosting.
inline PackPointer drills_pack() {
  json pack = json::parse(R"({"format": 1, "name": "drills", "actors": {
    "knight": {"glyph": "K", "hp": 1000000, "attack": "1"}, "mage": {"glyph": "M", "hp": 900000, "attack": "1"},
    "ghoul": {"glyph": "g", "hp": 5, "ai": "wander"}, "snail": {"hp": 9, "speed": 1}, "gnat": {"hp": 1, "speed": 1000},
    "ogre": {"glyph": "O", "hp": 1000000, "attack": "1"}},
    "skills": {"nap": {"effects": [{"heal": 1}]}},
    "objects": {"ball": {"bounce": true, "pierce": true}}})");
  const auto seat = [](int number, const char* team, int x) {
    return json{{"actor", "knight"}, {"team", team}, {"at", {x, 0}}, {"seat", number}};
  };
  const json pair{{"map", {"...#..."}}, {"spawns", {seat(0, "blue", 0), seat(1, "red", 6)}}};
  const auto add = [&](const char* name, const json& changes) { (pack["scenarios"][name] = pair).update(changes); };
  add("pair", json::object());
  add("timed", {{"timer", {{"turn_seconds", 10}, {"bank_seconds", 5}}}});
  add("live", {{"tick_rate", 30}});
  const json ball{{"object", "ball"}, {"at", {1, 0}}, {"velocity", {0.37, 0}}};
  add("volley", {{"tick_rate", 30}, {"spawns", {seat(0, "blue", 0), seat(1, "red", 6), ball}}});
  add("sandbox",
      {{"player_setup", true}, {"map", json(8, ".......")}, {"spawns", {seat(0, "blue", 0), seat(1, "red", 6), ball}}});
  add("foggy", {{"fog", true}});
  add("broadcast", {{"fog", true}, {"spectators", "all"}});
  add("party", {{"min_seats", 2},
                {"late_join", true},
                {"classes", {"knight", "mage"}},
                {"spawns", {seat(0, "blue", 0), seat(1, "red", 6), seat(2, "blue", 2)}}});
  add("ambush", {{"fog", true},
                 {"classes", {"knight", "mage"}},
                 {"spawns", {seat(0, "blue", 0), seat(1, "red", 6), seat(2, "red", 5)}}});
  // Seats 0 and 1 begin in a fight that never ends, and seat 2 is far from it.
  const json ogre{{"actor", "ogre"}, {"team", "red"}, {"at", {1, 0}}};
  json raid{{"map", {std::string(30, '.')}},
            {"fog", true},
            {"sight", 3},
            {"turns", {{"mode", "loose"}}},
            {"spawns", {seat(0, "blue", 0), seat(1, "blue", 2), seat(2, "blue", 25), ogre}}};
  add("raid", raid);
  raid["stand_in_seconds"] = 5;
  add("watchful", raid);
  add("strict", {{"timer", {{"turn_seconds", 10}, {"on_expiry", "bot"}}}});
  for (const int x : {4, 6}) {
    const json ghoul{{"actor", "ghoul"}, {"team", "red"}, {"at", {x, 0}}};
    add(x == 4 ? "loose_near" : "loose_far", {{"fog", true},
                                              {"title", "Haunt"},
                                              {"turns", {{"mode", "loose"}}},
                                              {"spawns", {seat(0, "blue", 0), seat(1, "blue", 2), ghoul}}});
  }
  const auto crowd = [](const char* hero, const char* monster) {
    const json spawns{{{"actor", hero}, {"team", "blue"}, {"seat", 0}},
                      {{"actor", monster}, {"team", "blue"}, {"count", 2000}}};
    return json{{"victory", "none"}, {"player_setup", true}, {"spawns", spawns}};
  };
  pack["scenarios"]["horde"] = crowd("knight", "snail");
  pack["scenarios"]["marathon"] = crowd("snail", "gnat");
  json flakes = ball;
  flakes["count"] = 9000;
  add("blizzard", {{"tick_rate", 30}, {"victory", "none"}, {"spawns", {seat(0, "blue", 0), flakes}}});
  for (const int x : {4, 6}) {
    add(x == 4 ? "near" : "far",
        {{"fog", true},
         {"title", "Haunt"},
         {"spawns", {seat(0, "blue", 0), {{"actor", "ghoul"}, {"team", "red"}, {"at", {x, 0}}}}}});
  }
  return content::load_pack({{"pack.json", pack.dump()}}, "drills");
}

inline json hurry(int seat) { return request("hurry", {{"seat", seat}}); }

inline json control_of(kit::Caller& viewer, int seat) { return viewer.state().at("controls").at(seat); }

class Drills : public Rig {
 protected:
  Drills() { host->library().replace(packs = {drills_pack()}); }

  // Aki has seat 0, and the first turn.
  std::string start_both(const std::string& scenario, const json& terms = json::object()) {
    const std::string match = aki.start(scenario, terms);
    bo.join(match);
    return match;
  }

  // Cy has seat 2.
  std::string start_all(const std::string& scenario, const json& terms = json::object()) {
    const std::string match = start_both(scenario, terms);
    cy.join(match);
    return match;
  }

  static void play_until_waiting(kit::Caller& player) {
    for (int turns = 0; !player.state().at("legal").empty(); ++turns) {
      ASSERT_LT(turns, 10);
      player.act(action::wait());
    }
  }

  int stored_inputs(const std::string& match, const char* type) const {
    const store::StoredMatch stored = journal.stored->load(match, store::From::start).value();
    return static_cast<int>(std::ranges::count_if(
        stored.steps, [&](const store::Step& step) { return json::parse(step.input).at("type") == type; }));
  }

  bool verifies(const std::string& match) const {
    std::istringstream recording(export_recording(*journal.stored, match).value());
    return replay::verify(recording).result == replay::Report::Result::passed;
  }

  Client aki{*this, "Aki"};
  Client bo{*this, "Bo"};
  Client cy{*this, "Cy"};
};

}  // namespace fray::host
