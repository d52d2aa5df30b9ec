"""examples/backend.py against the real server."""

import json
import os
import sqlite3
import sys
from contextlib import closing

from backend_rig import EAST, TOKEN, BackendCase, fight
from rig import run
from schemas import ROOT

DRINK = {"kind": "use", "item": "potion"}


class Example(BackendCase):
    def setUp(self):
        super().setUp()
        self.launch("--no-create", "--no-recordings")

    def backend(self, *words, status=0):
        ran = run(sys.executable, ROOT / "examples/backend.py", *words, cwd=self.folder,
                  env={**os.environ, "FRAY_HTTP": self.server.http, "FRAY_SERVICE_TOKEN": TOKEN})
        self.assertEqual(ran.returncode, status, ran.stderr)
        self.assertNotIn("Traceback", ran.stderr)
        return ran.stdout

    def sql(self, statement):
        with closing(sqlite3.connect(self.folder / "heroes.db")) as database, database:
            return database.execute(statement).fetchone()

    def assert_user(self, gold, potions, experience, max_hp):
        saved_gold, text = self.sql("SELECT gold, hero FROM users")
        hero = json.loads(text)
        self.assertEqual((saved_gold, hero["items"], hero["experience"], hero["stats"]["max_hp"]),
                         (gold, {"potion": potions}, experience, max_hp))

    def test_a_hero_goes_through_two_matches_and_is_paid_once_for_each_across_kills(self):
        first, ticket = self.backend("battle", "aki").split()
        self.restart()
        self.assertEqual(self.backend("battle", "aki").split(), [first, ticket])
        self.assertEqual(self.server.player("Stranger").outcome("join", match=first), "unauthorized")
        aki = self.seated({"match": first, "tickets": [ticket]})
        token = aki.welcome["token"]
        aki.must("command", seq=1, action=DRINK)
        self.assertEqual(self.backend("settle"), "")
        fight(aki, seq=2)
        self.crash()
        self.backend("settle", status=1)
        self.restart()
        self.assertEqual(self.backend("settle"), f'{first}: 25 gold for "aki"\n')
        self.assert_user(gold=25, potions=2, experience=10, max_hp=30)

        second, ticket = self.backend("battle", "aki").split()
        aki = self.server.player(token=token)
        aki.must("join", match=second, ticket=ticket)
        aki.must("command", seq=1, action=DRINK)
        aki.send("command", seq=2, action=EAST)
        self.restart()
        aki = self.server.player(token=token)
        fight(aki, seq=aki.must("join", match=second)["next_seq"])
        self.restart()
        self.assertEqual(self.backend("settle"), f'{second}: 25 gold for "aki"\n')
        self.assertEqual(self.backend("settle"), "")
        self.sql("UPDATE feed SET cursor = ''")
        self.assertEqual(self.backend("settle"), "")
        self.assert_user(gold=50, potions=1, experience=20, max_hp=40)

    def test_the_example_bot_plays_with_a_ticket(self):
        match, ticket = self.backend("battle", "aki").split()
        played = run(sys.executable, ROOT / "examples/bot.py", self.server.address, "--join", match, "--ticket", ticket)
        self.assertEqual(played.returncode, 0, played.stderr)
        self.assertIn(match, self.backend("settle"))
