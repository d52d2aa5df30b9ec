"""The example bot, and how long the server keeps matches."""

import sqlite3
import subprocess
import sys
from contextlib import closing

from rig import PATIENCE, PRIMER, Case, until

ROOT = PRIMER.parents[2]


class Bot(Case):
    def test_two_of_them_find_each_other_and_finish_a_match(self):
        self.play(self.serve(), "cellar")

    def test_they_play_phases_and_simultaneous_turns(self):
        server = self.serve("--rate-limit", 0)
        for scenario in "tactics/rivals", "tactics/allies", "duel/bout":
            with self.subTest(scenario):
                self.play(server, scenario)

    def play(self, server, scenario):
        command = [sys.executable, ROOT / "examples/bot.py", server.address, scenario]
        bots = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
        for bot in bots:
            self.addCleanup(bot.kill)
        said = [bot.communicate(timeout=PATIENCE)[0] for bot in bots]
        self.assertEqual([bot.returncode for bot in bots], [0, 0])
        self.assertEqual(said[0], said[1])
        self.assertIn("winner:", said[0])


class Retention(Case):
    def test_old_matches_are_removed_only_when_the_operator_says_so(self):
        store = self.folder / "fray.db"
        server = self.serve("--store", store)
        aki = server.player()
        old, recent = aki.start(), aki.start()
        server.process.kill()
        server.process.wait()
        with closing(sqlite3.connect(store)) as database, database:
            database.execute("UPDATE heads SET changed = changed - (CASE match WHEN 1 THEN 8 ELSE 6 END) * 86400")

        for flags, kept in (([], [recent, old]), (["--retention-days", 7], [recent])):
            server = self.serve("--store", store, *flags)
            again = server.connect()
            again.must("hello", protocol=1, token=aki.welcome["token"])
            until(lambda: [match["match"] for match in again.must("matches", mine=True)["matches"]] == kept)
            self.assertEqual(again.outcome("spectate", match=old), "ok" if old in kept else "not_found")
            server.process.kill()
            server.process.wait()
