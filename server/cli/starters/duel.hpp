#pragma once

#include "starter.hpp"

namespace fray::cli::starters {

inline Starter duel() {
  return {.kind = "duel",
          .scenario = "duel",
          .pack = R"json({
  "format": 1,
  "name": NAME,
  "actors": {
    "hero": {"glyph": "@", "hp": 30, "attack": "d4 + 2", "skills": ["firebolt"], "items": {"potion": 1}},
    "goblin": {"glyph": "g", "color": "#60b040", "hp": 20, "attack": "d4", "ai": "chase"}
  },
  "skills": {
    "firebolt": {"target": "enemy", "range": 5, "cooldown": 3, "effects": [{"damage": 8}]}
  },
  "items": {
    "potion": {"glyph": "!", "effects": [{"heal": "50%"}]}
  },
  "scenarios": {
    "duel": {
      "map": ["#########",
              "#...#...#",
              "#.......#",
              "#...#...#",
              "#########"],
      "spawns": [
        {"actor": "hero", "team": "heroes", "at": [2, 2], "seat": 0},
        {"actor": "goblin", "team": "goblins", "at": [7, 2]}
      ]
    }
  }
}
)json",
          .sheets = {},
          .tests = R"json([
  {
    "name": "a firebolt hurts, and then must cool down",
    "scenario": "duel",
    "steps": [
      {"do": {"kind": "cast", "skill": "firebolt", "target": "goblin"}, "actors": {"goblin": {"hp": 12}}},
      {"do": {"kind": "cast", "skill": "firebolt", "target": "goblin"}, "refused": true}
    ]
  }
]
)json"};
}

}  // namespace fray::cli::starters
