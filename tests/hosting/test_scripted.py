"""fray test, on the shipped packs and on scripts that must fail."""

import json

from rig import FRAY, PRIMER, Case, run

SOUTH = {"kind": "move", "dir": "s"}
BLOW = {"do": SOUTH, "times": 2}


class Scripted(Case):
    def run_script(self, text, *flags):
        pack = self.write("game/pack.json", (PRIMER / "pack.json").read_text()).parent
        self.write("game/tests/some.json", text)
        return run(FRAY, "test", pack, *flags)

    def assert_fails(self, words, *steps, **fields):
        result = self.run_script(json.dumps([{"name": "it", "scenario": "duel", "steps": steps, **fields}]))
        self.assertEqual(result.returncode, 1, result.stdout + result.stderr)
        self.assertIn(words, result.stdout)

    def test_every_shipped_pack_has_tests_that_pass(self):
        for pack in sorted(PRIMER.parent.glob("*/pack.json")):
            with self.subTest(pack.parent.name):
                result = run(FRAY, "test", pack.parent, "--quiet")
                self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def test_an_unmet_expectation_says_where_and_what_happened(self):
        self.assert_fails("/0/steps/0/actors/brigand: hp: expected 6, found 5\n  what happened, up to tick 21:\n"
                          "    hero #1 moves to [3,2]", {**BLOW, "actors": {"brigand": {"hp": 6}}})
        self.assert_fails("found 5", {**BLOW, "actors": {"#2": {"hp": {"min": 6, "max": 9}}}})
        self.assert_fails("items.potion: expected 1, found 0", {"actors": {"hero": {"items": {"potion": 1}}}})
        self.assert_fails('status: expected "finished", found "running"', {"state": {"status": "finished"}})
        self.assert_fails("no such event came", {**BLOW, "events": [{"event": "died", "id": "brigand"}]})
        self.assert_fails("not after the one before it", {**BLOW, "events": ["attacked", "moved"]})
        self.assert_fails("this event came: hero #1 strikes brigand #2", {**BLOW, "no_events": ["attacked"]})

    def test_a_near_miss_of_an_event_names_the_field(self):
        self.assert_fails("in the nearest, asked: expected 7, found 10",
                          {**BLOW, "events": [{"event": "hp", "id": "brigand", "asked": 7}]})

    def test_a_lua_error_is_shown_and_passes_only_if_it_is_expected(self):
        pack = self.write("lua/pack.json", json.dumps({
            "format": 1, "name": "lua", "scripts": ["imp.lua"],
            "actors": {"hero": {"hp": 9}, "imp": {"hp": 1, "ai": {"script": "imp.act"}}},
            "scenarios": {"s": {"spawns": [{"actor": "hero", "team": "a", "seat": 0}, {"actor": "imp", "team": "b"}]}},
        })).parent
        self.write("lua/imp.lua", "return {act = function(me)\n  return me.maxhp + 1\nend}")
        for step, status in ({"do": "wait"}, 1), ({"do": "wait", "events": ["script_failed"]}, 0):
            self.write("lua/tests/t.json", json.dumps({"name": "it", "scenario": "s", "steps": [step]}))
            result = run(FRAY, "test", pack)
            self.assertEqual((result.returncode, "imp.lua:2:" in result.stdout), (status, status == 1), result.stdout)
        self.assertIn("a script failed in 3 of 3 matches, as in imp.lua:2:",
                      run(FRAY, "simulate", "s", "--pack", pack, "--bots", "basic", "--matches", "3",
                          "--max-turns", "9").stderr)

    def test_a_refusal_must_be_the_expected_one(self):
        self.assert_fails("it was refused (illegal_action)", {"do": {"kind": "move", "dir": "n"}})
        self.assert_fails("(illegal_action)", {"do": {"kind": "move", "dir": "n"}, "refused": "not_your_turn"})
        self.assert_fails("expected a refusal, but it was accepted", {"do": "wait", "refused": True})

    def test_a_typing_slip_never_passes(self):
        for words, step in (
            ('did you mean "actors"', {"actor": {"hero": {"hp": 1}}}),
            ('did you mean "brigand"', {"actors": {"brigant": {"hp": 15}}}),
            ('did you mean "alive"', {"actors": {"hero": {"alvie": False}}}),
            ('did you mean "potion"', {"actors": {"hero": {"items": {"potoin": 0}}}}),
            ('did you mean "died"', {"do": "wait", "no_events": ["deid"]}),
            ('did you mean "applied"', {**BLOW, "no_events": [{"event": "hp", "aplied": 10}]}),
            ('did you mean "move"', {"do": {"kind": "mvoe", "dir": "n"}, "refused": True}),
            ("only one of", {"do": "wait", "bots": 1}),
        ):
            with self.subTest(words):
                self.assert_fails(words, step)
        self.assert_fails("fits 2 of them", {"actors": {"rat": {"hp": 8}}}, scenario="cellar")
        self.assert_fails('did you mean "duel"', BLOW, scenario="dule")
        self.assert_fails("/0/setup/spawns/0/hp: ", BLOW, setup={"spawns": [{"index": 0, "hp": "many"}]})
        self.assert_fails("/0/scenario/spawns/0/actor: ", BLOW, scenario={"spawns": [{"actor": "x", "team": "a"}]})
        self.assert_fails("at least one step")

    def test_broken_files_fail_and_no_tests_is_no_pass(self):
        for text in ("", "[]", '{"name": "it",', "7"):
            self.assertEqual(self.run_script(text).returncode, 1, text)
        (self.folder / "game/tests/some.json").unlink()
        self.assertEqual(run(FRAY, "test", self.folder / "game").returncode, 2)

    def test_a_filter_picks_tests_and_their_matches_can_be_kept_as_tests(self):
        script = json.dumps([{"name": name, "scenario": "duel", "steps": [BLOW]} for name in ("a blow", "another")])
        self.assertIn("1 of 1 passed",
                      self.run_script(script, "--filter", "blow", "--record", self.folder / "game/tests").stdout)
        self.assertIn("some-a-blow.fray: ok, 3 steps", self.run_script(script).stdout)
        self.assertEqual(self.run_script(script, "--filter", "nothing").returncode, 2)
