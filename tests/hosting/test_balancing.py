"""What verify, update and show make of recordings after their pack is balanced."""

import json
import os

from crypt_rig import EAST, STRIKE, WIN, Crypt


class Balancing(Crypt):
    def replay(self, status, command, path, *flags, **changes):
        return self.fray(status, "replay", command, path, "--pack", self.edit(**changes), *flags)

    def test_a_change_in_the_state_names_the_entity_and_the_field(self):
        [file] = self.record(a=[EAST])
        self.assertIn("not the state of rat #4: hp was 12, is now 13; max_hp was 12, is now 13",
                      self.replay(1, "verify", file, actors_rat_hp=13))
        found = json.loads(self.replay(1, "verify", file, "--json", actors_hero_items={"potion": 3}))
        self.assertEqual(found["results"][0]["divergence"], {
            "step": 1, "tick": 1, "input": "the match starts", "entity": "hero #1", "field": "items.potion.count",
            "was": 2, "now": 3})

    def test_a_change_that_no_seat_saw_passes_unless_an_event_changes(self):
        [file] = self.record(a=WIN)
        self.assertIn("ok, 9 steps", self.replay(0, "verify", file, actors_ghoul_hp=99, actors_ghoul_speed=70))
        self.replay(0, "verify", file, actors_rat_items={"potion": 1}, items_potion_range=1, actors_bat_hp=6)
        self.assertIn("bat #2", self.replay(1, "verify", file, actors_bat_speed=60))

    def test_diff_names_a_change_in_the_state_too(self):
        old, new = self.record(old=[EAST], new=[EAST])
        self.replay(0, "update", new, actors_rat_hp=13)
        self.assertIn("not the state of rat #4: hp was 12, is now 13", self.fray(1, "replay", "diff", old, new))

    def test_update_loses_neither_steps_nor_an_ending_unasked(self):
        [file] = self.record(a=WIN)
        before = file.read_text()
        for changes, loss in (({"actors_rat_hp": 4}, "6 of its 9 steps, and its ending: step 4 .seat 0 attacks"),
                              ({"actors_rat_hp": 16}, "its ending: the match no longer ends")):
            self.assertRegex(self.replay(1, "update", file, **changes), "not updated: it would lose " + loss)
            self.assertEqual((file.read_text(), os.listdir(file.parent)), (before, ["a.fray"]))
        self.assertIn("was a win for living, is now unfinished",
                      self.replay(0, "update", file, "--cut", actors_rat_hp=16))
        self.replay(2, "update", file, "--cut", "--bots")

    def test_update_lets_bots_play_on_when_asked(self):
        short, long = self.record(short=WIN, long=WIN)
        for file, hp in ((short, 4), (long, 16)):
            self.replay(0, "update", file, "--bots", actors_rat_hp=hp)
            self.replay(0, "verify", file, actors_rat_hp=hp)
            self.assertRegex(self.fray(0, "replay", "show", file), r"(?s)living wins.*\(\d+ by a bot\)")
        self.assertIn('"kind":"attack"', short.with_name("short.fray.rest").read_text())

    def test_outcomes_pass_while_the_same_side_wins(self):
        won, unfinished = self.record(won=WIN, unfinished=[EAST, STRIKE])
        before = won.read_text()
        self.assertIn("won.fray: ok, still a win for living\n"
                      "the winner changed in 0, the length in 0, and the HP left in 0\n",
                      self.replay(0, "verify", won.parent, "--outcomes"))
        text = self.replay(0, "verify", won.parent, "--outcomes", actors_rat_hp=16)
        self.assertRegex(text, r"won.fray: ok, still a win for living; steps 9 -> 11; "
                               r"ticks 71 -> 81; HP of living 24 -> 23")
        self.assertIn("the winner changed in 0, the length in 1, and the HP left in 2\n2 of 2 passed", text)
        found = json.loads(self.replay(1, "verify", won, "--outcomes", "--json", actors_rat_attack=15))["results"][0]
        self.assertEqual([found["outcome"][when].get("winner") for when in ("was", "now")], ["living", None])
        self.assertEqual((found["result"], found["outcome"]["now"]["hp"]["living"]), ("diverged", 0))
        self.assertEqual(won.read_text(), before)

    def test_a_log_has_only_true_ids_and_says_that_a_queued_command_runs(self):
        player = self.serve("--store", self.store, "--pack", self.pack).player()
        match = self.play(player, [EAST, {"kind": "cast", "slot": 1, "target": 2}])
        player.must("command", seq=3, action=STRIKE, queue=True)
        self.fray(0, "export", match, "--store", self.store, "-o", self.folder / "a.fray")
        log = self.fray(0, "replay", "show", self.folder / "a.fray", "--log")
        self.assertIn("seat 0 casts smite at #4\n  hero #1 casts smite on rat #4", log)
        self.assertIn("seat 0 attacks #4 (queued)\n", log)
        self.assertIn("a queued command of seat 0 runs\n", log)
