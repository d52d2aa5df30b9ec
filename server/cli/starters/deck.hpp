#pragma once

#include "starter.hpp"

namespace fray::cli::starters {

inline Starter deck() {
  return {.kind = "deck",
          .scenario = "bridge",
          .pack = R"json({
  "format": 1,
  "name": NAME,
  "resources": {"energy": {"max": 3, "regen": 3}},
  "zones": {
    "draw": {"shown": "count", "shuffled": true, "refill": "discard"},
    "hand": {"usable": true, "after_use": "discard"},
    "discard": {}
  },
  "variables": {"threat": {"default": 0, "shown": "everyone"}},
  "statuses": {"block": {"shield": 0, "stacking": "stack", "max_stacks": 1}},
  // A card is an item that costs no time and has a price. Waiting ends the turn.
  "items": {
    "cut": {
      "description": "Deal 6.", "cost": 0, "price": {"energy": 1},
      "target": "enemy", "effects": [{"damage": 6}]
    },
    "parry": {
      "description": "Block 5.", "cost": 0, "price": {"energy": 1},
      "effects": [{"status": "block", "shield": 5}]
    },
    "lunge": {
      "description": "Deal 11. Draw 1.", "cost": 0, "price": {"energy": 2},
      "target": "enemy", "effects": [{"damage": 11}, {"draw": 1, "from": "draw", "into": "hand", "to": "self"}]
    }
  },
  "actors": {
    "hero": {
      "glyph": "@", "hp": 30, "resources": {"energy": 0}, "actions": {"attack": "Play a card to attack."},
      "zones": {"draw": {"cut": 4, "parry": 4, "lunge": 2}, "hand": [], "discard": []},
      "triggers": [
        {"when": "turn_start", "effects": [{"remove_status": "block"}, {"draw": 5, "from": "draw", "into": "hand"}]},
        {"when": "turn_end", "effects": [{"move": "all", "from": "hand", "into": "discard"}]}
      ]
    },
    // It rolls its next blow a turn ahead, where the player can see it.
    "troll": {
      "color": "#60b040", "hp": 50, "variables": {"threat": 7}, "attack": "threat", "ai": "guard",
      "triggers": [{"when": "turn_end", "effects": [{"set": "threat", "value": "2d6"}]}]
    }
  },
  "scenarios": {
    "bridge": {
      "spawns": [
        {"actor": "hero", "team": "heroes", "seat": 0},
        // The wait lets the hero act first.
        {"actor": "troll", "team": "trolls", "energy": 500}
      ]
    }
  }
}
)json",
          .sheets = {},
          .tests = R"json([
  {
    "name": "cards cost energy, and a parry blocks the troll's blow",
    "scenario": "bridge",
    "setup": {"spawns": [{"index": 0, "zones": {"draw": {"cut": 3, "parry": 1}}}]},
    "steps": [
      {"do": {"kind": "use", "item": "cut", "zone": "hand", "target": "troll"}, "times": 2, "actors": {"troll": {"hp": 38}}},
      {"do": {"kind": "use", "item": "parry", "zone": "hand"}},
      {"do": {"kind": "use", "item": "cut", "zone": "hand", "target": "troll"}, "refused": true},
      {"do": "wait", "actors": {"hero": {"hp": 28}}}
    ]
  }
]
)json"};
}

}  // namespace fray::cli::starters
