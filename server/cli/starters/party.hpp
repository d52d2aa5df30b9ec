#pragma once

#include "starter.hpp"

namespace fray::cli::starters {

inline Starter party() {
  return {.kind = "party",
          .scenario = "ambush",
          .pack = R"json({
  "format": 1,
  "name": NAME,
  // Heroes and foes are the rows of one sheet. The chart gives a factor for two elements, the attacker's first.
  "rows": {"actors": "actors.csv"},
  "tables": {"chart": {"file": "chart.csv", "default": 1}},
  "stats": {"atk": 0, "def": 0},
  "variables": {"element": {"default": "", "shown": "everyone"}},
  "formulas": {"strike": "atk * 100 / (target.def + 100) * chart[element, target.element]"},
  "skills": {
    "blast": {"description": "Hits every foe.", "cooldown": 2, "effects": [{"damage": "strike", "to": "enemies"}]},
    "mend": {"description": "Heals an ally.", "target": "ally", "cooldown": 1, "effects": [{"heal": "3 * atk"}]},
    // These two take no time, and can be taken back until the turn ends.
    "rally": {
      "description": "x1.5 attack to all, this turn.", "cancellable": true, "cooldown": 3,
      "effects": [{"status": "rallied", "to": "allies"}]
    },
    "taunt": {
      "description": "Foes must attack you.", "cancellable": true, "cooldown": 2,
      "effects": [{"status": "taunting"}]
    }
  },
  "statuses": {
    "rallied": {"turns": 0, "stats": {"atk": "x1.5"}},
    "taunting": {"turns": 1, "aura": {"status": "taunted", "affects": "enemies"}},
    "taunted": {"restricts": [{"actions": ["attack"], "if": "target.is_giver", "else": "It is taunted."}]}
  },
  "scenarios": {
    // Actors who share a seat share a turn. The foes' wait lets the party act first.
    "ambush": {
      "spawns": [
        {"actor": "knight", "team": "heroes", "seat": 0},
        {"actor": "mage", "team": "heroes", "seat": 0},
        {"actor": "healer", "team": "heroes", "seat": 0},
        {"actor": "treant", "team": "foes", "energy": 500},
        {"actor": "imp", "team": "foes", "energy": 500, "count": 2}
      ]
    }
  }
}
)json",
          .sheets = {{"actors.csv", R"csv(name,hp,atk,def,element,attack,skills,ai
knight,120,16,60,,strike,taunt,
mage,60,20,0,fire,strike,blast,
healer,70,10,10,water,strike,"mend, rally",
treant,200,24,50,wood,strike,,guard
imp,50,14,0,fire,strike,,guard
)csv"},
                     {"chart.csv", R"csv(,fire,water,wood
fire,1,0.5,2
water,2,1,0.5
wood,0.5,2,1
)csv"}},
          .tests = R"json([
  {
    "name": "a rallied mage deals 20 x 1.5 x 100 / 150 x 2 to the treant",
    "scenario": "ambush",
    "steps": [
      {"do": {"kind": "cast", "actor": "healer", "skill": "rally"}},
      {"do": {"kind": "attack", "actor": "mage", "target": "treant"}, "actors": {"treant": {"hp": 160}}}
    ]
  }
]
)json"};
}

}  // namespace fray::cli::starters
