"""fray test and fray replay, on a pack with zones, variables, a reserve and previews."""

import json
import re

from rig import FRAY, PRIMER, Case, run, until

PACK = {
    "format": 1, "name": "cards", "scripts": ["cards.lua"],
    "variables": {"charges": 0, "played": [], "weather": {"default": "sun", "shown": "nobody"}},
    "zones": {"hand": {"usable": True, "manual": True, "after_use": "discard"}, "draw": {"shown": "count"},
              "discard": {},
              "weapon": {"usable": True, "manual": True, "in_force": True}},
    "items": {
        "strike": {"cost": 0, "target": "enemy",
                   "effects": [{"damage": 6}, {"add": "self.played", "value": "'strike'"}, {"script": "cards.count"}]},
        "guard": {"requires": [{"if": "hp < 5", "else": "you are not hurt enough"}], "effects": [{"heal": 1}]},
        "wand": {"variables": {"charges": 3}},
    },
    "actors": {
        "hero": {"hp": 20, "actions": {"give": True},
                 "zones": {"hand": ["strike", "guard"], "draw": {"strike": 2}, "discard": [], "weapon": ["wand"]}},
        "squire": {"hp": 5, "ai": "idle"}, "page": {"hp": 5, "glyph": "P"}, "troll": {"hp": 30, "ai": "idle"},
    },
    "scenarios": {"s": {"map": ["...."], "spawns": [
        {"actor": "hero", "team": "us", "seat": 0, "at": [2, 0]}, {"actor": "troll", "team": "them", "at": [3, 0]},
        {"actor": "squire", "team": "us", "at": [1, 0]}, {"actor": "page", "team": "us", "reserve": True}]}},
}
LUA = "return {count = function(effect)\n  fray.set(effect.user, 'tally', 4) print('struck', effect.target.hp)\nend}"
STRIKE = {"kind": "use", "item": "strike", "target": "troll"}


class Cards(Case):
    def setUp(self):
        super().setUp()
        self.pack = self.write("cards/pack.json", json.dumps(PACK)).parent
        self.write("cards/cards.lua", LUA)

    def run_steps(self, *steps, flags=(), **fields):
        self.write("cards/tests/t.json", json.dumps({"name": "it", "scenario": "s", "steps": steps, **fields}))
        return run(FRAY, "test", self.pack, *flags)

    def assert_passes(self, *steps, **fields):
        result = self.run_steps(*steps, **fields)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def test_the_manuals_step_passes(self):
        manual = (PRIMER.parents[2] / "docs/replays.md").read_text()
        step = re.search(r'(?s)hidden ones too:\s*```json\n(.*?)```', manual)[1]
        self.assert_passes(json.loads(step), setup={"variables": {"weather": "rain"}})

    def test_a_setup_sets_variables_zones_and_the_reserve(self):
        wand = {"item": "wand", "variables": {"charges": 1}}
        self.assert_passes(
            {"actors": {"hero": {"variables": {"played": [1, "a"], "charges": 0}, "reserve": False,
                                 "zones": {"hand": [wand, "wand"], "discard": [], "draw": {"min": 1}}},
                        "squire": {"reserve": True}},
             "state": {"variables": {"weather": "sun"}}},
            {"actors": {"hero": {"zones": {"hand": {"wand": 2, "strike": 0}}}}},
            setup={"spawns": [{"index": 0, "variables": {"played": [1, "a"]}, "zones": {"hand": [wand, "wand"]}},
                              {"index": 2, "reserve": True}]})

    def test_a_try_changes_nothing_and_a_refusal_has_its_sentence(self):
        self.assert_passes(
            {"try": STRIKE, "preview": {"recipients": [{"id": "troll", "most_hp": 24}], "delayed": False},
             "actors": {"troll": {"hp": 30}}},
            {"try": {"kind": "use", "item": "guard"}, "refused": "you are not hurt enough"},
            {"do": {"kind": "use", "item": "guard", "zone": "hand", "index": 1}, "refused": "you are not hurt enough"},
            {"do": STRIKE, "actors": {"hero": {"variables": {"tally": 4}}}})

    def test_an_unmet_expectation_says_where_and_what_was_found(self):
        def hero(**fields):
            return {"actors": {"hero": fields}}

        for words, step in (
            ('/steps/0/actors/hero: zones.hand.items: expected ["guard"], found ["strike","guard"]',
             hero(zones={"hand": ["guard"]})),
            ("zones.draw: expected 1, found 2", hero(zones={"draw": 1})),
            ("variables.charges: expected 2, found 3",
             hero(zones={"weapon": [{"item": "wand", "variables": {"charges": 2}}]})),
            ('variables.played: expected ["x"], found []', hero(variables={"played": ["x"]})),
            ("/variables/tally: expected 5, found 4", {"do": STRIKE, **hero(variables={"tally": 5})}),
            ("reserve: expected false, found true", {"actors": {"page": {"reserve": False}}}),
            ("blows.0.most: expected 7, found 6", {"try": STRIKE, "preview": {"blows": [{"most": 7}]}}),
            ("(illegal_action): you are not hurt enough",
             {"do": {"kind": "use", "item": "guard"}, "refused": "too soon"}),
            ('did you mean "illegal_action"', {"do": {"kind": "use", "item": "guard"}, "refused": "ilegal_action"}),
            ('did you mean "hand"', hero(zones={"hnad": 0})),
            ('did you mean "strike"', hero(zones={"hand": ["strik", "guard"]})),
            ('did you mean "strike"', hero(zones={"discard": {"strik": 0}})),
            ('did you mean "charges"', hero(variables={"charge": 0})),
            ('the bag is the actor\'s "items"', hero(zones={"bag": []})),
            ('did you mean "blows"', {"try": STRIKE, "preview": {"blow": []}}),
            ('did you mean "guard"', {"do": {"kind": "use", "item": "gaurd"}, "refused": True}),
            ('/do/into: unknown zone "wepon"',
             {"do": {"kind": "put", "item": "guard", "into": "wepon"}, "refused": True}),
        ):
            with self.subTest(words):
                result = self.run_steps(step)
                self.assertEqual(result.returncode, 1, result.stdout + result.stderr)
                self.assertIn(words, result.stdout)

    def test_what_a_script_prints_goes_to_the_test_and_the_log_only(self):
        self.assertEqual(self.assert_passes({"do": STRIKE}).count("\n  | cards.lua:2: struck 24\n"), 1)
        self.assertEqual(json.loads(self.assert_passes({"do": STRIKE}, flags=["--json"]))["results"][0]["printed"],
                         ["cards.lua:2: struck 24"])
        server = self.serve("--pack", self.pack)
        player = server.player()
        match = player.start("s")
        player.must("command", seq=1, action={**STRIKE, "zone": "hand", "target": 2})
        until(lambda: f"match {match}: cards.lua:2: struck 24" in server.log())
        self.assertEqual(server.log().count("struck"), 1)

    def test_a_recording_of_the_new_actions_is_shown_verified_and_updated(self):
        self.assert_passes({"do": STRIKE},
                           {"do": {"kind": "put", "item": "wand", "zone": "weapon", "into": "hand"}},
                           {"do": {"kind": "give", "item": "guard", "target": "squire"},
                            "actors": {"squire": {"items": {"guard": 1}}}},
                           setup={"variables": {"weather": "rain"}}, flags=["--record", self.folder / "kept"])
        recording = self.folder / "kept/t-it.fray"
        self.assertNotIn("struck 24", recording.read_text())
        log = run(FRAY, "replay", "show", recording, "--log").stdout
        for words in "uses strike at #2", "puts wand from weapon into hand", "gives guard to #3":
            self.assertIn(words, log)
        state = run(FRAY, "replay", "show", recording, "--step", "4").stdout
        for words in ('weather "rain"', 'played ["strike"]', "zone hand: wand (charges 3)", "zone weapon: empty",
                      "us, in reserve"):
            self.assertIn(words, state)
        self.assertEqual(state.count("P"), state.count("HP") + 1, "the page is listed, and is not on the map")
        known = run(FRAY, "replay", "show", recording, "--step", "4", "--team", "us").stdout
        self.assertIn("zone draw: 2 unseen", known)
        self.assertNotIn("rain", known)

        self.assertEqual(run(FRAY, "replay", "verify", recording).returncode, 0)
        self.write("cards/pack.json", json.dumps(PACK).replace('"charges": 3', '"charges": 5'))
        self.assertIn("was 3, is now 5", run(FRAY, "replay", "verify", recording, "--pack", self.pack).stdout)
        self.assertEqual(run(FRAY, "replay", "update", recording, "--pack", self.pack).returncode, 0)
        self.assertIn("ok, 4 steps", run(FRAY, "replay", "verify", recording, "--pack", self.pack).stdout)
