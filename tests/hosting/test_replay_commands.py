"""fray replay verify, update, show and diff, as a pack's author uses them."""

import copy
import json
import os
import pty
import subprocess
from pathlib import Path
from xml.etree import ElementTree

from rig import FRAY, PRIMER, WAIT, Case, run

SOUTH = {"kind": "move", "dir": "s"}
ORIGINAL = json.loads((PRIMER / "pack.json").read_text())


def backwards(value):
    return {key: backwards(value[key]) for key in reversed(value)} if isinstance(value, dict) else value


def inputs(file):
    return [json.loads(line)["input"] for line in file.read_text().splitlines()[1:-1]]


class Commands(Case):
    def setUp(self):
        super().setUp()
        self.server = self.serve("--store", self.folder / "fray.db")

    def record(self, name, scenario="duel", actions=(SOUTH, SOUTH, SOUTH, WAIT), **terms):
        aki = self.server.player()
        match = aki.must("create", scenario=scenario, seed=1, **terms)["match"]
        aki.must("join", match=match)
        for seq, action in enumerate(actions, 1):
            aki.must("command", seq=seq, action=action)
        file = self.write(f"matches/{name}", "")
        run(FRAY, "export", match, "--store", self.folder / "fray.db", "-o", file, check=True)
        return file

    def pack_with(self, **actors):
        pack = copy.deepcopy(ORIGINAL)
        for name, fields in actors.items():
            pack["actors"][name].update(fields)
        return self.write("edited/pack.json", json.dumps(backwards(pack))).parent

    def fray(self, status, *arguments):
        result = run(FRAY, "replay", *map(str, arguments))
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result

    def test_order_looks_and_absent_monsters_do_not_count(self):
        pack = self.pack_with(hero={"color": "#ff0000", "glyph": "H", "title": "Ann"}, rat={"hp": 99, "attack": "9"})
        self.assertIn("ok, 5 steps", self.fray(0, "verify", self.record("a.fray"), "--pack", pack).stdout)

    def test_a_divergence_is_placed_in_text_and_in_json(self):
        arguments = ("verify", self.record("a.fray"), "--pack", self.pack_with(hero={"attack": "11"}))
        text = self.fray(1, *arguments).stdout
        self.assertIn("a.fray: diverged at step 3 (tick 21), seat 0 moves s\n", text)
        self.assertIn("event 2, hp of brigand #2: applied was 10, is now 11", text)
        self.assertIn("before it:\n    step 1 (tick 1), the match starts\n    step 2 (tick 11), seat 0 moves s", text)
        self.assertEqual(json.loads(self.fray(1, *arguments, "--json").stdout)["results"][0]["divergence"], {
            "step": 3, "tick": 21, "input": "seat 0 moves s", "event": 2, "field": "applied", "was": 10, "now": 11})

    def test_junit_counts_each_outcome_and_keeps_names_as_text(self):
        good = self.record('<a> & "b"\x1b.fray')
        self.write("matches/cut.fray", good.read_text()[:-20])
        self.write("matches/notes.fray", "shopping list\n")
        report = self.folder / "report.xml"
        self.fray(2, "verify", good.parent, good, "--junit", report, "--threads", 3)
        suite = ElementTree.parse(report).getroot()[0]
        self.assertEqual([suite.get(count) for count in ("tests", "failures", "errors")], ["3", "1", "1"])
        self.assertEqual([[part.tag for part in case] for case in suite], [[], ["failure"], ["error"]])
        self.assertIn("<a> & ", suite[0].get("name"))

    def test_junit_never_replaces_a_recording(self):
        first, second = self.record("a.fray"), self.record("b.fray")
        self.fray(2, "verify", "--junit", first, second)
        self.fray(0, "verify", first)

    def test_only_a_terminal_gets_progress_and_threads_keep_the_order(self):
        text = self.record("0.fray").read_text()
        folder = [self.write(f"matches/{number}.fray", text) for number in range(9)][0].parent
        alone = self.fray(0, "verify", folder, "--threads", 1)
        self.assertEqual((self.fray(0, "verify", folder, "--threads", 4).stdout, alone.stderr), (alone.stdout, ""))
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        subprocess.run([FRAY, "replay", "verify", folder], stdout=subprocess.DEVNULL, stderr=terminal, check=True)
        self.assertIn(b"of 9 files done", os.read(screen, 4096))

    def test_update_keeps_the_inputs_and_touches_only_what_changed(self):
        duel, shrine = self.record("duel.fray"), self.record("shrine.fray", "shrine", [WAIT])
        before, untouched, played = duel.read_text(), shrine.read_text(), inputs(duel)
        pack = self.pack_with(hero={"attack": "11"})
        self.assertIn("1 of 2 updated", self.fray(0, "update", duel.parent, "--pack", pack).stdout)
        self.fray(0, "verify", duel.parent, "--pack", pack)
        self.fray(0, "verify", duel.parent)
        self.assertEqual((inputs(duel), shrine.read_text()), (played, untouched))
        self.assertEqual(duel.read_text().splitlines()[1:3], before.splitlines()[1:3])

    def test_update_cuts_only_when_asked_and_keeps_the_rest_in_a_side_file(self):
        file = self.record("a.fray", "shrine", [WAIT, {"kind": "cast", "slot": 1}, WAIT, {"kind": "cast", "slot": 2}])
        before = file.read_text()
        pack = self.pack_with(cleric={"skills": ["mend"]})
        self.assertIn("this input is now refused (illegal_action)", self.fray(1, "verify", file, "--pack", pack).stdout)
        self.assertRegex(self.fray(1, "update", file, "--pack", pack).stderr,
                         "(?s)not updated: it would lose 3 of its 5 steps: step 3 .*--cut .*--bots ")
        self.assertEqual((file.read_text(), os.listdir(file.parent)), (before, ["a.fray"]))
        for side in ("a.fray.rest", "a.fray.2.rest"):
            file.write_text(before)
            warning = self.fray(0, "update", file, "--pack", pack, "--cut").stderr
            self.assertRegex(warning, f"(?s)warning: step 3 .* no longer applies.*{side}")
            self.assertEqual(file.with_name(side).read_text().splitlines(), before.splitlines()[3:-1])
        self.assertIn("ok, 2 steps", self.fray(0, "verify", file.parent, "--pack", pack).stdout)

    def test_update_moves_a_recording_of_version_1_to_the_latest_rules(self):
        old = (Path(__file__).parents[1] / "replays/primer/duel-1.fray").read_text()
        file = self.write("old.fray", old)
        self.assertIn("1 of 1 updated", self.fray(0, "update", file).stdout)
        was, now = ([json.loads(line) for line in text.splitlines()] for text in (old, file.read_text()))
        self.assertEqual([(lines[0]["format"], lines[0]["rules"]) for lines in (was, now)], [(1, 1), (2, 2)])
        self.assertEqual(*([step["events"] for step in lines[1:-1]] for lines in (was, now)))
        self.fray(0, "verify", file)
        self.assertIn("0 of 1 updated", self.fray(0, "update", file).stdout)
        compared = self.fray(0, "diff", self.write("was.fray", old), file).stdout
        self.assertRegex(compared, "rules was 1, is now 2\nthey play alike")

    def test_update_lets_bots_choose_afresh(self):
        file = self.record("a.fray", "cellar", [WAIT] * 3, bots=1)
        played = inputs(file)
        pack = copy.deepcopy(ORIGINAL)
        pack["actors"]["page"] = {"hp": 50, "speed": 250}
        pack["scenarios"]["cellar"]["spawns"][1]["actor"] = "page"
        folder = self.write("edited/pack.json", json.dumps(pack)).parent
        self.assertEqual(self.fray(0, "update", file, "--pack", folder).stderr, "")
        self.fray(0, "verify", file, "--pack", folder)
        self.assertEqual(*([one for one in some if not one.get("bot")] for some in (played, inputs(file))))
        self.assertGreater(len(inputs(file)), len(played))

    def test_update_leaves_a_damaged_recording_alone(self):
        file = self.record("a.fray")
        for damaged in (file.read_text()[:-40], file.read_text().replace('"applied":10', '"applied":12')):
            file.write_text(damaged)
            self.fray(1, "update", file, "--pack", self.pack_with(hero={"attack": "11"}))
            self.assertEqual((file.read_text(), os.listdir(file.parent)), (damaged, ["a.fray"]))

    def test_a_pack_edited_during_a_match_changes_neither_it_nor_its_recovery_nor_its_recording(self):
        flags = ("--store", self.folder / "pinned.db", "--pack", self.pack_with())
        server = self.serve(*flags)
        aki = server.player()
        match = aki.start("duel")
        aki.must("command", seq=1, action=SOUTH)
        edited = self.pack_with(hero={"attack": "11"})
        server.process.kill()
        server.process.wait()
        back = self.serve(*flags).connect()
        back.must("hello", protocol=1, token=aki.welcome["token"])
        back.must("join", match=match)
        back.must("command", seq=2, action=SOUTH)
        self.assertEqual(back.snapshot()["state"]["entities"][1]["hp"], 5)
        file = self.folder / "pinned.fray"
        run(FRAY, "export", match, *flags[:2], "-o", file, check=True)
        self.fray(0, "verify", file, "--pack", PRIMER)
        self.fray(1, "verify", file, "--pack", edited)

    def test_show_prints_a_summary_a_log_and_a_step(self):
        duel = self.record("duel.fray")
        self.assertRegex(self.fray(0, "show", duel).stdout, "(?s)primer/duel.*5 steps.*hero #1 20/30 HP")
        log = self.fray(0, "show", duel, "--log", "--from", 4, "--to", 4).stdout
        self.assertTrue(log.startswith("step 4 (tick 31), seat 0 moves s\n  hero #1 strikes brigand #2\n"), log)
        self.assertIn("  brigand #2 dies\n", log)
        self.assertNotIn("step 5", log)
        self.assertIn("   2 #..@..........#\n   3 #..$..........#\n", self.fray(0, "show", duel, "--step", 3).stdout)
        self.assertEqual(json.loads(self.fray(0, "show", duel, "--step", 3, "--json").stdout)["tick"], 21)
        self.assertIn("the last is 5", self.fray(2, "show", duel, "--step", 6).stderr)
        shrine = self.record("shrine.fray", "shrine", [{"kind": "cast", "slot": 0}])
        self.assertIn("100/100 HP\n  ledger: heal 10 from skill mend of cleric #1, 30 asked -> 100 HP\n",
                      self.fray(0, "show", shrine, "--step", 2).stdout)

    def test_diff_names_the_cause_and_the_parting(self):
        old, new = self.record("old.fray"), self.record("new.fray")
        self.assertIn("they play alike", self.fray(0, "diff", old, new).stdout)
        self.fray(0, "update", new, "--pack", self.pack_with(hero={"attack": "11"}))
        text = self.fray(1, "diff", old, new).stdout
        self.assertIn('pack.json: actors.hero.attack was "10", is now "11"\nthey part at step 3', text)
        other = self.record("other.fray", actions=[SOUTH, WAIT])
        self.assertIn("was: seat 0 moves s\n  and is now: seat 0 waits", self.fray(1, "diff", old, other).stdout)
        short = self.record("short.fray", actions=[SOUTH])
        self.assertIn("only the first goes on to step 3", self.fray(1, "diff", old, short).stdout)
        self.fray(1, "diff", old, self.write("cut.fray", old.read_text()[:-9]))
        self.fray(2, "diff", old, self.folder / "missing.fray")
