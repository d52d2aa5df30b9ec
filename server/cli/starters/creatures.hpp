#pragma once

#include "starter.hpp"

namespace fray::cli::starters {

inline Starter creatures() {
  return {.kind = "creatures",
          .scenario = "contest",
          .pack = R"json({
  "format": 1,
  "name": NAME,
  // The creatures are the rows of one sheet. The chart gives a factor for two elements, the attacker's first.
  "rows": {"actors": "creatures.csv"},
  "tables": {"chart": {"file": "chart.csv", "default": 1}},
  "stats": {"power": 0},
  "variables": {"element": {"default": "", "shown": "everyone"}},
  // A round resolves by priority, and then by speed. So a switch comes first, and the newcomer takes the blow.
  "skills": {
    "strike": {
      "description": "A blow of your element.",
      "target": "enemy", "effects": [{"damage": "power * chart[element, target.element]"}]
    },
    "jab": {"description": "6 damage, before a strike.", "target": "enemy", "priority": 1, "effects": [{"damage": 6}]},
    "switch": {
      "description": "Send in another.", "target": "reserve", "priority": 2,
      "effects": [{"reserve": true, "to": "self"}, {"deploy": true}]
    }
  },
  // It has an option for each creature on the bench, and the next round waits for the answer.
  "prompts": {"replace": {"title": "Who is next?", "required": true, "of": "reserve", "effects": [{"deploy": true}]}},
  "scenarios": {
    // Both seats choose in secret, and neither sees the other's reserve. Give the second to a friend or a bot.
    "contest": {
      "turns": {"mode": "simultaneous"},
      "triggers": [{"when": "death", "effects": [{"choose": "replace", "to": "self"}]}],
      "spawns": [
        {"actor": "newt", "team": "heroes", "seat": 0},
        {"actor": "otter", "team": "heroes", "seat": 0, "reserve": true},
        {"actor": "toad", "team": "heroes", "seat": 0, "reserve": true},
        {"actor": "crab", "team": "rivals", "seat": 1},
        {"actor": "beetle", "team": "rivals", "seat": 1, "reserve": true}
      ]
    }
  }
}
)json",
          .sheets = {{"creatures.csv", R"csv(name,hp,speed,power,element,skills,actions.attack
newt,50,120,14,fire,"strike, jab, switch",false
otter,55,100,12,water,"strike, jab, switch",false
toad,60,80,12,wood,"strike, jab, switch",false
crab,55,90,12,water,"strike, jab, switch",false
beetle,55,110,12,wood,"strike, jab, switch",false
)csv"},
                     {"chart.csv", R"csv(,fire,water,wood
fire,,0.5,2
water,2,,0.5
wood,0.5,2,
)csv"}},
          .tests = R"json([
  {
    "name": "the toad comes in, and takes half of the blow that was meant for the newt",
    "scenario": "contest",
    "steps": [
      {"seat": 1, "do": {"kind": "cast", "skill": "strike", "target": "newt"}, "actors": {"newt": {"hp": 50}}},
      {"seat": 0, "do": {"kind": "cast", "skill": "switch", "target": "toad"}, "actors": {"toad": {"hp": 54}}}
    ]
  }
]
)json"};
}

}  // namespace fray::cli::starters
