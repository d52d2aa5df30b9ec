"""fray replay cut, and tests that start from a position."""

import json
import re
import shutil
import subprocess

from crypt_rig import CRYPT, DRINK, EAST, STRIKE, WIN, Crypt
from rig import FRAY, PRIMER, WAIT, Caller

SHOUT = {"kind": "cast", "slot": 0}
SMITE = {"kind": "cast", "slot": 1, "target": 2}
HERO = {"seat": 0, "at": [1, 1], "turn": "open"}


class Cutting(Crypt):
    def cut(self, source, *flags):
        self.test = self.pack / "tests/cut.json"
        self.fray(0, "replay", "cut", source, *flags, "-o", self.test)
        return json.loads(self.test.read_text())

    def test_a_cut_outlives_edits_that_do_not_touch_it(self):
        test = self.cut(*self.record(a=[EAST, STRIKE, SMITE, STRIKE, EAST]), "--at", 3)
        self.assertEqual(list(test["position"]["actors"]), ["hero #1", "rat #4"])
        self.assertEqual(test["steps"][0]["do"], {"kind": "cast", "skill": "smite", "target": "rat #4"})
        self.assertLess(len(self.test.read_text().splitlines()), 45)
        spawns = CRYPT["scenarios"]["hall"]["spawns"]
        for unrelated in ({}, {"actors_bat_speed": 60}, {"actors_ghoul_hp": 3}, {"actors_hero_hp": 50},
                          {"actors_hero_skills": ["smite", "shout"]}, {"items_potion_effects": [{"heal": 5}]},
                          {"scenarios_hall_spawns": [{"actor": "bat", "team": "dead", "at": [9, 1]}, *spawns[::-1]]}):
            with self.subTest(unrelated):
                self.fray(0, "test", self.edit(**unrelated))
        for related, words in (({"skills_smite_effects": [{"damage": 6}]}, "applied: expected 5, found 6"),
                               ({"actors_rat_attack": 3}, "applied: expected 2, found 3"),
                               ({"actors_hero_skills": ["shout"]}, 'unknown skill of hero "smite"')):
            with self.subTest(related):
                self.assertIn(words, self.fray(1, "test", self.edit(**related)))

    def test_a_cut_of_the_shipped_dungeon_outlives_edits_to_the_monsters_that_it_lacks(self):
        self.pack = shutil.copytree(PRIMER.parent / "dungeon", self.folder / "dungeon",
                                    ignore=shutil.ignore_patterns("tests"))
        self.fray(0, "simulate", "--pack", self.pack, "descent", "--bots", "basic", "--matches", 1,
                  "--record", self.folder / "bots")
        [file] = (self.folder / "bots").glob("*.fray")
        steps = [json.loads(line) for line in file.read_text().splitlines()[1:-1]]
        blow = next(step for step in steps[40:] if step["input"].get("action", {}).get("kind") == "attack")
        self.cut(file, "--at", blow["step"] - 1)
        source = self.pack / "monsters.json"
        monsters = json.loads(re.sub(r"(?m)^\s*//.*", "", source.read_text()))
        absent = [name for name in monsters["actors"] if f'"{name} #' not in self.test.read_text()]
        self.assertTrue(0 < len(absent) < len(monsters["actors"]))
        for status, names in ((0, absent), (1, monsters["actors"])):
            for name in names:
                monsters["actors"][name].update(hp=999, speed=300)
            source.write_text(json.dumps(monsters))
            self.fray(status, "test", self.pack)

    def test_a_cut_keeps_its_generated_floor_when_the_generator_changes(self):
        hall = {"scenarios_hall_spawns": [{"actor": "hero", "team": "living", "seat": 0, "at": "start"}]}
        self.edit(**hall, scenarios_hall_map={"generate": {"size": [24, 16], "rooms": 3}})
        test = self.cut(*self.record(a=[{"kind": "explore"}]), "--at", 1)
        self.assertEqual(len(test["position"]["floors"]["0"]), 16)
        for generator in ({"size": [24, 16], "rooms": 2}, {"size": [40, 30]}):
            self.fray(0, "test", self.edit(**hall, scenarios_hall_map={"generate": generator}))

    def test_a_cut_in_mid_turn_starts_at_the_turns_beginning(self):
        test = self.cut(*self.record(a=[EAST, SHOUT, {"kind": "cancel", "slot": 0}, WAIT]), "--at", 3, "--to", 4)
        self.assertEqual(test["steps"][0], {"do": {"kind": "cast", "skill": "shout"}})
        self.assertEqual([event["event"] for event in test["steps"][1]["events"]], ["cancelled"])
        self.fray(0, "test", self.pack)

    def test_every_step_can_be_cut_and_whole_keeps_everyone(self):
        [file] = self.record(a=WIN)
        for step in range(10):
            self.assertEqual(len(self.cut(file, "--at", step, "--whole")["position"]["actors"]), 4)
            self.fray(0, "test", self.pack)
        self.assertIn('{"event": "finished", "winner": "living", "reason": "goal"}', self.test.read_text())

    def test_a_fork_is_cut_from_the_store_of_replay_watch(self):
        forks = self.folder / "forks.db"
        process = subprocess.Popen([FRAY, "replay", "watch", *self.record(a=WIN), "--store", forks],
                                   stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.addCleanup(process.communicate)
        self.case, self.address = self, process.stdout.readline().split()[-1]
        author = Caller(self)
        author.must("hello", protocol=1, name="Aki")
        author.must("watch", step=3)
        fork = author.must("fork")
        author.must("command", seq=fork["next_seq"], action=DRINK)
        test = self.cut(fork["match"], "--store", forks, "--at", 3)
        self.assertEqual([step["do"] for step in test["steps"]], [DRINK])
        self.fray(0, "test", self.pack)

    def test_a_cut_that_cannot_be_made_says_why(self):
        [file] = self.record(a=WIN)
        for flags, words in ((["--at", 10], "there is no step 10; the last is 9"), ([], "--at STEP or --mark N"),
                             (["--at", 5, "--to", 2], "cannot come before"), (["--mark", 1], "there is no mark 1"),
                             (["--at", 2, "-o", file], "names end in .json"),
                             (["--at", 2, "-o", self.pack / "pack.json"], "-o takes the name of a test")):
            self.assertIn(words, self.fray(2, "replay", "cut", file, *flags))
        self.fray(0, "replay", "verify", file, "--pack", self.pack)


class Positions(Crypt):
    def run_position(self, status, position, *steps, scenario="hall"):
        test = {"name": "it", "scenario": scenario, "position": position, "steps": steps or [{"do": "wait"}]}
        self.write("crypt/tests/it.json", json.dumps(test))
        return self.fray(status, "test", self.pack)

    def test_the_manuals_positions_pass(self):
        shutil.copy(PRIMER / "pack.json", self.pack)
        for page in ("positions.md", "replays.md"):
            text = (PRIMER.parents[2] / "docs" / page).read_text()
            self.write(f"crypt/tests/{page}.json", re.search(r"(?s)```json\n(.*?)```", text)[1])
        self.assertIn("2 of 2 passed", self.fray(0, "test", self.pack))

    def test_a_position_is_written_by_hand_in_every_turn_mode(self):
        hall = CRYPT["scenarios"]["hall"]
        actors = {"hero": {"seat": 0, "at": [4, 2], "hp": 9, "items": {}},
                  "rat": {"at": [5, 2], "hp": 3, "energy": 500}}
        blow = {"do": {"kind": "cast", "skill": "smite", "target": "rat"}}
        dead = {"actors": {"rat": {"alive": False}, "hero": {"items": {"potion": 0}}}}
        for turns in ("ordered", "loose", "phases", "simultaneous"):
            for opened in ({}, {"hero": {**actors["hero"], "turn": "open"}}):
                with self.subTest(turns, opened=opened):
                    self.run_position(0, {"round": 3, "actors": {**actors, **opened}},
                                      {"state": {"tick": 21, "turn": {"seat": 0}}}, blow, dead,
                                      scenario={**hall, "turns": {"mode": turns}})
        self.run_position(0, {"tick": 50, "actors": actors}, {**blow, "queue": True}, {"ticks": 1, **dead},
                          scenario={**hall, "tick_rate": 10})

    def test_a_slip_in_a_position_is_placed_and_explained(self):
        for words, position in {
            '/position/actors/hreo: unknown actor "hreo"; did you mean "hero"?': {"actors": {"hreo": HERO}},
            '/hero/hpp: unknown field "hpp"; did you mean "hp"?': {"actors": {"hero": {**HERO, "hpp": 3}}},
            "/hero/at: nobody can stand on [0,0], which is wall": {"actors": {"hero": {**HERO, "at": [0, 0]}}},
            "/hero/at/0: expected a whole number from 0 to 20": {"actors": {"hero": {**HERO, "at": [21, 1]}}},
            "/rat/at: hero #1 stands on [1,1] already": {"actors": {"hero": HERO, "rat": {"at": [1, 1]}}},
            "#1 is also the id of": {"actors": {"hero #1": HERO, "rat #1": {"at": [2, 1]}}},
            'needs an actor with a "seat"': {"actors": {"rat": {"at": [2, 1]}}},
            "only an actor with a seat has an open turn":
                {"actors": {"hero": HERO, "rat": {"at": [2, 1], "turn": "open"}}},
            'needs a "pool" that names itself': {"actors": {"hero": HERO, "rat": {"at": [2, 1], "pool": "hero"}}},
            "arriving have the highest ids": {"actors": {"hero #2": HERO, "rat #1": {"at": [2, 1], "arriving": True}}},
            "only what is alive": {"actors": {"hero": {**HERO, "hp": 0}}},
            'did you mean "smite"?': {"actors": {"hero": {**HERO, "cooldowns": {"smit": 1}}}},
            'there is no seat "1"': {"actors": {"hero": HERO}, "seats": {"1": {}}},
            "/floors/0/1: this row has 2 cells": {"actors": {"hero": HERO}, "floors": {"0": ["###", "#."]}},
            'unknown terrain "watr"': {"actors": {"hero": HERO}, "cells": {"watr": [[2, 1]]}},
        }.items():
            with self.subTest(words):
                self.assertIn(words, self.run_position(1, position))

    def test_record_says_that_it_keeps_nothing_of_a_position(self):
        self.run_position(0, {"actors": {"hero": HERO}})
        self.assertIn("not recorded", self.fray(0, "test", self.pack, "--record", self.folder / "kept"))
