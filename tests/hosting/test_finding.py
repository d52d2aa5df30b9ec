"""How an operator finds a match, its marks and its players."""

import json
import shutil
import sqlite3
import time
from contextlib import closing

from cluster_rig import TESTS, Postgres
from operator_rig import ADMIN_TOKEN, TOKENS, OperatorCase, own_matches, seconds
from rig import FRAY, WAIT, run, until
from schemas import published, validate

FROZEN = TESTS / "compat/v1"


class Finding(OperatorCase):
    def setUp(self):
        super().setUp()
        self.launch("--admin-token", ADMIN_TOKEN)

    def test_a_match_is_found_by_name_time_scenario_and_outcome(self):
        match, aki, bo = self.pair()
        solo = self.server.player("Émile").start("duel")
        self.admin("end", solo, "--winner", "blue")
        self.restart()
        for typed in "Bo", "bo", "PEEP", " bo peep ", "ｂｏ", bo.welcome["player"]:
            self.assertEqual(self.found("--player", typed), [match], typed)
        self.assertEqual(self.found("--name", "éMILE", "--since", "1h", "--scenario", "duel"), [solo])
        self.assertEqual([self.found("--outcome", word) for word in ("Blue", "ended", "draw")], [[solo], [solo], []])
        self.assertEqual([self.found("--until", "1h"), self.found("--since", "2999-01-01")], [[], []])
        newest = self.route("GET /matches")["matches"][0]
        self.assertAlmostEqual(seconds(newest["created"]), time.time(), delta=60)
        self.assertEqual(self.found("--since", "2001-01-01", "--until", newest["created"][:10]), [solo, match])
        self.assertIn("such as 2025-03-01", self.admin("list", "--since", "last night", status=2))
        self.assertIn('did you mean "duel"', self.admin("list", "--scenario", "dual", status=2))
        self.assertEqual(self.outcome("GET /v1/admin/matches", query="?plyer=bo", token=ADMIN_TOKEN), "400 bad_request")

    def test_marks_reach_the_operator_and_no_other_player(self):
        match, aki, bo = self.pair()
        aki.must("command", seq=1, action=WAIT)
        bo.must("mark", note="the rat <b>bit</b> me")
        step = self.ask("inspect", match)["steps"]
        self.assertEqual(bo.outcome("mark", step=1), "wrong_status")
        self.assertEqual(self.server.player("Cy").outcome("mark", match=match), "unauthorized")
        self.assertEqual(bo.outcome("mark", note="x" * 1025), "bad_request")
        self.admin("end", match)
        aki.must("mark", match=match, step=1)
        self.assertEqual(aki.outcome("mark", step=99), "bad_request")
        self.restart()
        self.assertEqual([(mark["name"], mark["step"]) for mark in self.route("GET /marks")["marks"]],
                         [("Aki", 1), ("Bo Peep", step)])
        self.assertRegex(self.admin("marks", "--player", "BO PEEP"), rf"{match} +{step} .* the rat <b>bit</b> me\n$")
        exported = run(FRAY, "export", match, "--store", self.folder / "fray.db", "-o", "-", check=True).stdout
        self.assertEqual(self.route("GET /matches/{match}/recording", match), exported)
        self.assertEqual(json.loads(exported.splitlines()[0])["history"]["marks"][0]["step"], step)
        run(FRAY, "replay", "verify", self.write("m.fray", exported), check=True)
        self.assertNotIn("bit</b>", self.back(aki).must("recording", match=match)["text"])

    def test_a_seat_has_only_so_many_marks(self):
        self.server = self.serve("--rate-limit", 0)
        _, aki, bo = self.pair()
        self.assertEqual([aki.outcome("mark") for _ in range(21)], ["ok"] * 20 + ["too_large"])
        bo.must("mark")

    def test_each_step_has_its_time_and_who_played_it(self):
        match, aki, _ = self.pair()
        aki.must("command", seq=1, action=WAIT)
        self.admin("control", match, "--seat", "1", "--to", "bot")
        steps = self.route("GET /matches/{match}/steps", match)["steps"]
        self.assertEqual([step.get("name", step["by"]) for step in steps][:4], ["Bo Peep", "Aki", "operator", "bot"])
        self.assertAlmostEqual(seconds(steps[1]["time"]), time.time(), delta=60)

    def test_starts_joins_drops_and_endings_are_logged(self):
        match, aki, bo = self.pair()
        aki.must("leave")
        bo.close()
        until(lambda: '"Bo Peep" dropped, seat 1' in self.server.log())
        self.admin("end", match, "--winner", self.ask("inspect", match)["state"]["entities"][0]["team"])
        for words in ': "Aki" joined, seat 0', " started", ': "Aki" left', r' finished after \d+ steps: ".*" won':
            self.assertRegex(self.server.log(), f"match {match}{words}")

    def test_a_kick_needs_a_known_player_and_outlasts_a_restart(self):
        _, aki, bo = self.pair()
        self.assertIn('no player has the id "Aki"', self.admin("kick", "Aki", status=2))
        self.assertEqual(self.ask("kick", self.server.player("Cy").welcome["player"]), {"connections": 1})
        self.admin("kick", aki.welcome["player"])
        self.admin("ban", bo.welcome["player"])
        self.admin("kick", bo.welcome["player"])
        self.restart()
        for player in aki, bo:
            token = player.welcome["token"]
            self.assertEqual(self.server.connect().outcome("hello", protocol=1, token=token), "kicked")
        self.assertIn({"player": bo.welcome["player"]}, self.route("GET /bans")["bans"])
        self.admin("kick", bo.welcome["player"], "--minutes", "0")
        self.restart()
        self.back(bo)

    def test_a_ticket_shows_a_running_match_from_any_step_and_follows_it(self):
        self.crash()
        self.launch("--admin-token", ADMIN_TOKEN, "--no-recordings", "--password", "sesame")
        aki = self.server.player(password="sesame")
        match = aki.start("shrine")
        ticket = self.route("POST /ticket")["token"]
        self.assertEqual(self.server.connect().outcome("hello", protocol=1, token=ticket.replace(":1", ":2", 1)),
                         "unauthorized")
        operator = self.server.player(token=ticket)
        operator.must("watch", match=match, step=999)
        operator.must("step")
        before = operator.heard[-1]
        self.assertEqual((before["live"], before["team"], before["step"]), (True, "", before["steps"]))
        aki.must("command", seq=1, action=WAIT)
        operator.must("step")
        self.assertEqual((operator.heard[-2]["type"], operator.heard[-1]["step"]), ("update", before["step"] + 1))
        self.assertEqual(operator.outcome("fork"), "unauthorized")
        self.admin("end", match)
        operator.must("step")
        self.assertNotIn("live", operator.heard[-1])
        for message in operator.heard:
            validate(message, published("wire.schema.json"))

    def test_health_is_one_object(self):
        self.server.player()
        health = self.route("GET /health")
        self.assertEqual((health["ready"], health["connections"]), (True, 1))


class OtherStores(OperatorCase):
    def assert_finds_what_version_1_stored(self, store):
        self.server = self.serve("--store", store, "--pack", FROZEN / "pack", *TOKENS)
        self.assertEqual(self.found("--player", "ぼたん"), ["BB69ZR2U"])
        self.assertEqual(self.found("--player", "aki", "--outcome", "draw"), ["W5DWPZQH"])
        for match in self.route("GET /matches")["matches"]:
            self.assertLessEqual(match["created"], match["changed"])
            self.assertGreater(match["created"], "2020")
        self.assertEqual(self.route("GET /matches/{match}/steps", "W5DWPZQH")["steps"][0], {"step": 1})
        # It was running, however long ago, so it is loaded once to see whose turn it is.
        until(lambda: self.ask("list", "--scenario", "vigil", "--status", "running")["matches"][0]["turns"] == [0])

    def old_sqlite(self):
        file = shutil.copy(FROZEN / "fray.db", self.folder)
        with closing(sqlite3.connect(file)) as database, database:
            database.execute("UPDATE heads SET changed = ?", [int(time.time()) - 400 * 86400])
        return file

    def test_version_1_in_sqlite(self):
        self.assert_finds_what_version_1_stored(self.old_sqlite())

    def test_version_1_in_postgres(self):
        database = Postgres(self.addCleanup, "-c", "fsync=off")
        run("psql", "-X", "--set", "ON_ERROR_STOP=1", database.url, "--file", FROZEN / "postgres.sql", check=True)
        database.rows("UPDATE fray.heads SET changed = now() - interval '400 days'")
        self.assert_finds_what_version_1_stored(database.url)

    def test_version_1_moved_to_postgres(self):
        database = Postgres(self.addCleanup, "-c", "fsync=off")
        run(FRAY, "migrate", "--store", self.old_sqlite(), "--to", database.url, check=True)
        self.assert_finds_what_version_1_stored(database.url)

    def test_a_move_to_postgres_takes_marks_chat_bans_turns_and_deadlines_along(self):
        database = Postgres(self.addCleanup, "-c", "fsync=off")
        self.launch("--admin-token", ADMIN_TOKEN)
        match, aki, bo = self.pair(timer={"turn_ms": 3_600_000})
        aki.must("chat", text="your move soon")
        aki.must("mark", note="odd")
        self.admin("ban", bo.welcome["player"])
        deadline = seconds(own_matches(aki)[0]["deadline"])

        def kept():
            return [self.must("GET /v1/turns"), self.route("GET /marks"), self.route("GET /bans"),
                    self.route("GET /matches/{match}/recording", match), self.found("--player", "bo")]

        before, stopped = kept(), time.time()
        self.server.process.terminate()
        self.server.process.wait()
        run(FRAY, "migrate", "--store", self.folder / "fray.db", "--to", database.url, check=True)
        self.server = self.serve("--store", database.url, *TOKENS)
        self.assertEqual(kept(), before)
        aki = self.back(aki)
        aki.must("join", match=match)
        self.assertEqual(aki.snapshot()["chat"][0]["text"], "your move soon")
        self.assertTrue(0 <= seconds(own_matches(aki)[0]["deadline"]) - deadline <= time.time() - stopped + 4)
