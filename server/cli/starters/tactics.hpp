#pragma once

#include "starter.hpp"

namespace fray::cli::starters {

inline Starter tactics() {
  return {.kind = "tactics",
          .scenario = "outpost",
          .pack = R"json({
  "format": 1,
  "name": NAME,
  // A terrain's rules count for whoever stands on it. Maps draw it with its glyph.
  "terrain": {
    "forest": {
      "description": "Costs 2 to enter, and takes 2 off each blow.", "glyph": "T", "color": "#40a050",
      "cost": 2, "modifiers": [{"when": "taking", "add": -2}]
    },
    "throne": {"description": "Seize it to win.", "glyph": "X", "color": "#ffd040"}
  },
  "skills": {
    "seize": {
      "description": "Win, if you stand on the throne.",
      "requires": [{"if": "terrain == 'throne'", "else": "stand on the throne first"}], "effects": [{"win": true}]
    }
  },
  // Each may march as far as its `movement` pays for, and then act. A counter needs the attacker within its own range.
  "actors": {
    "captain": {"glyph": "@", "hp": 30, "movement": 4, "attack": 8, "counter": true, "skills": ["seize"]},
    "archer": {"glyph": "A", "hp": 18, "movement": 4, "attack": 6, "attack_range": [2, 3], "counter": true},
    "bandit": {"color": "#e06050", "hp": 14, "movement": 3, "attack": 5, "counter": true, "ai": "chase"}
  },
  "scenarios": {
    // All of a team act in its phase, in any order. Then it is the other team's.
    "outpost": {
      "turns": {"mode": "phases"}, "directions": 4,
      "map": ["..T..~...#X",
              "...T.~.T...",
              "...........",
              ".T...~..T..",
              ".....~....."],
      "spawns": [
        {"actor": "captain", "team": "heroes", "at": [1, 1], "seat": 0, "vital": true},
        {"actor": "archer", "team": "heroes", "at": [0, 2], "seat": 0},
        {"actor": "bandit", "team": "bandits", "at": [9, 2], "count": 2}
      ]
    }
  }
}
)json",
          .sheets = {},
          .tests = R"json([
  {
    "name": "a forest costs 2, and a march can be taken back",
    "scenario": "outpost",
    "steps": [
      {"do": {"kind": "march", "actor": "captain", "at": [4, 0]}, "refused": true},
      {"do": {"kind": "march", "actor": "captain", "at": [4, 1]}, "actors": {"captain": {"at": [4, 1]}}},
      {"do": {"kind": "cancel", "actor": "captain"}, "actors": {"captain": {"at": [1, 1]}}}
    ]
  }
]
)json"};
}

}  // namespace fray::cli::starters
