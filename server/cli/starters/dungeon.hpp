#pragma once

#include "starter.hpp"

namespace fray::cli::starters {

inline Starter dungeon() {
  return {.kind = "dungeon",
          .scenario = "caves",
          .pack = R"json({
  "format": 1,
  "name": NAME,
  // Monsters are drawn from this sheet, by weight and by floor.
  "tables": {"monsters": "monsters.csv"},
  // What lies in this zone works on its holder, and the player may change it.
  "zones": {"weapon": {"capacity": 1, "accepts": ["weapon"], "in_force": true, "manual": true}},
  "variables": {"charges": 0},
  "actors": {
    "hero": {
      "glyph": "@", "hp": 60, "attack": 1,
      "zones": {"weapon": ["dagger"], "bag": ["wand", "potion"]}
    },
    "rat": {"color": "#b08050", "hp": 6, "attack": "d2", "ai": "chase"},
    "orc": {"color": "#60b040", "hp": 14, "attack": "d6", "ai": "chase", "loot": [{"item": "potion", "chance": "30%"}]}
  },
  "items": {
    "dagger": {"glyph": ")", "tags": ["weapon"], "attack": "d4 + 2"},
    "axe": {"glyph": ")", "tags": ["weapon"], "attack": "d8 + 3"},
    "potion": {"glyph": "!", "effects": [{"heal": "50%"}]},
    // Each wand counts its own charges.
    "wand": {
      "glyph": "/", "variables": {"charges": 2}, "after_use": "keep", "target": "enemy", "range": 5,
      "requires": [{"if": "item.charges > 0", "else": "The wand is empty."}],
      "effects": [{"damage": 5}, {"add": "item.charges", "value": -1}]
    }
  },
  "scenarios": {
    "caves": {
      "floors": [{"generate": {"size": [32, 16], "rooms": 4}}, {"generate": {"size": [32, 16], "rooms": 4}}],
      "fog": true,
      "victory": "goal",
      "spawns": [
        {"actor": "hero", "team": "heroes", "at": "start", "seat": 0},
        {"table": "monsters", "team": "monsters", "at": "random", "floors": [0, 1], "count": "d3 + 2"},
        {"item": "axe", "at": "random"}
      ]
    }
  }
}
)json",
          .sheets = {{"monsters.csv", R"csv(actor,weight,min_floor,max_floor
rat,3,0,
orc,2,1,
)csv"}},
          .tests = R"json([
  {
    "name": "a wand works twice",
    "scenario": {
      "map": ["......"],
      "spawns": [
        {"actor": "hero", "team": "heroes", "at": [0, 0], "seat": 0},
        {"actor": "orc", "team": "monsters", "at": [5, 0]}
      ]
    },
    "steps": [
      {"do": {"kind": "use", "item": "wand", "target": "orc"}, "times": 2, "actors": {"orc": {"hp": 4}}},
      {"do": {"kind": "use", "item": "wand", "target": "orc"}, "refused": true}
    ]
  }
]
)json"};
}

}  // namespace fray::cli::starters
