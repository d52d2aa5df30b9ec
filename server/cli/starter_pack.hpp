#pragma once

#include <string_view>

// What `fray new` writes.
namespace fray::cli::starter {

inline constexpr std::string_view name_mark = "NAME";

inline constexpr std::string_view pack = R"json({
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
)json";

inline constexpr std::string_view tests = R"json([
  {
    "name": "a firebolt hurts, and then must cool down",
    "scenario": "duel",
    "steps": [
      {"do": {"kind": "cast", "skill": "firebolt", "target": "goblin"}, "actors": {"goblin": {"hp": 12}}},
      {"do": {"kind": "cast", "skill": "firebolt", "target": "goblin"}, "refused": true}
    ]
  }
]
)json";

inline constexpr std::string_view recorded_match = R"json({
  "name": "a bot wins", "scenario": "duel", "steps": [{"bots": 200, "state": {"winner": "heroes"}}]
})json";

inline constexpr std::string_view next_steps = R"(In that folder:
  fray test .                          run the test, and verify the recording
  fray serve --pack .                  host it
  fray-tui --create duel               play it, from a second terminal
  fray replay update tests --pack .    after an edit, accept how the recording now plays
)";

}  // namespace fray::cli::starter
