"""Matches that are played a turn at a time, by players who come and go."""

import time
from concurrent.futures import ThreadPoolExecutor

from cluster_rig import ClusterCase
from operator_rig import ADMIN_TOKEN, TOKENS, OperatorCase, own_matches, seconds
from rig import FRAY, WAIT, run, until
from schemas import published, validate

THREE_DAYS = {"turn_ms": 3 * 24 * 3600 * 1000}
GRACE = 3


class Days(OperatorCase):
    def setUp(self):
        super().setUp()
        self.launch("--admin-token", ADMIN_TOKEN)
        self.cursor = ""

    def next_turn(self):
        page = self.must("GET /v1/turns", query=f"?after={self.cursor}&limit=1&wait=25")
        self.cursor = page["next"]
        return page["turns"][0]

    def restart_and_check(self, player, deadline):
        """Returns the deadline after it."""
        stopped = time.time()
        self.restart()
        visitor = self.back(player)
        moved = until(lambda: seconds(own_matches(visitor)[0]["deadline"]) - deadline)
        self.assertTrue(0 < moved <= time.time() - stopped + GRACE + 1, moved)
        visitor.close()
        return deadline + moved

    def test_a_timed_match_is_played_by_turns_across_restarts_with_nobody_connected(self):
        match, *players = self.pair(timer={"turn_ms": 10_000})
        for player in players:
            player.must("leave")
            player.close()

        # The backend hears whose turn it is, and that player comes for one move.
        for seat in 0, 1, 0:
            turn = self.next_turn()
            self.assertEqual((turn["seat"], turn["player"]), (seat, players[seat].welcome["player"]))
            self.restart_and_check(players[seat], seconds(turn["deadline"]))
            visitor = self.back(players[seat])
            self.assertTrue(own_matches(visitor)[0]["your_turn"])
            visitor.must("command", seq=visitor.must("join", match=match)["next_seq"], action=WAIT)
            visitor.must("chat", text=f"seat {seat} has moved")
            visitor.must("leave")
            visitor.close()

        # Bo does not come, and the turn passes in a match that nobody has asked for since the restart.
        deadline = self.restart_and_check(players[1], seconds(self.next_turn()["deadline"]))
        turn = self.next_turn()
        self.assertEqual((turn["seat"], turn["connected"]), (0, False))
        self.assertTrue(0 <= seconds(turn["opened"]) - deadline + 0.002 < 3, turn)

        self.restart()
        bo = self.back(players[1])
        bo.must("join", match=match)
        self.assertEqual([line["text"] for line in bo.snapshot()["chat"]], [f"seat {n} has moved" for n in (0, 1, 0)])
        bo.must("resign")
        aki = self.back(players[0])
        aki.must("join", match=match)
        aki.must("resign")
        self.assertEqual({key: own_matches(bo)[0][key] for key in ("your_turn", "result")},
                         {"your_turn": False, "result": "lost"})
        steps = self.route("GET /matches/{match}/steps", match)["steps"]
        self.assertEqual([step.get("name", step["by"]) for step in steps[1:5]], ["Aki", "Bo Peep", "Aki", "server"])
        run(FRAY, "export", match, "--store", self.folder / "fray.db", "-o", self.folder / "m.fray", check=True)
        run(FRAY, "replay", "verify", self.folder / "m.fray", check=True)

    def test_only_a_connection_that_asks_hears_of_turns_in_its_other_matches(self):
        self.server = self.serve()
        match, aki, bo = self.pair(timer=THREE_DAYS)
        bo.must("leave")
        elsewhere = self.back(bo, turns=True)
        elsewhere.start("duel")
        aki.must("command", seq=1, action=WAIT)
        while (notice := elsewhere.next())["type"] != "your_turn":
            pass
        entry = own_matches(bo)[1]
        self.assertEqual(notice, {"type": "your_turn", **{key: entry[key] for key in
                                                          ("match", "scenario", "title", "seat", "deadline")}})
        self.assertEqual((entry["match"], entry["your_turn"]), (match, True))
        self.assertNotIn("your_turn", [message["type"] for message in bo.heard])
        validate(notice, published("wire.schema.json"))

    def test_a_long_poll_ends_with_the_next_turn_its_time_or_the_server(self):
        _, aki, _ = self.pair()
        self.next_turn()
        began = time.monotonic()
        self.assertEqual(self.must("GET /v1/turns", query=f"?after={self.cursor}&wait=1"),
                         {"turns": [], "next": self.cursor})
        self.assertGreaterEqual(time.monotonic() - began, 1)
        self.assertEqual(self.outcome("GET /v1/turns", query="?after=9-X&wait=25"), "409 stale")
        with ThreadPoolExecutor() as pool:
            waiting = pool.submit(self.next_turn)
            aki.must("command", seq=1, action=WAIT)
            self.assertEqual((waiting.result()["seat"], waiting.result()["connected"]), (1, True))
            last = pool.submit(self.must, "GET /v1/turns", query=f"?after={self.cursor}&wait=25")
            time.sleep(1)
            self.server.process.terminate()
            self.assertEqual(last.result(timeout=5)["turns"], [])


class DaysInACluster(ClusterCase, OperatorCase):
    def test_a_deadline_outlives_its_node_and_notices_and_bans_cross_nodes(self):
        first, second = self.node(*TOKENS), self.node(*TOKENS)
        self.server = first
        match, aki, bo = self.pair(timer={"turn_ms": 8000})
        deadline = seconds(own_matches(aki)[0]["deadline"])
        cy = second.player("Cy")
        until(lambda: first.metric("fray_other_nodes") == 1)
        self.assertEqual(self.ask("ban", cy.welcome["player"]), {"connections": 1})
        self.server = second
        listener = self.back(bo, turns=True)
        self.server = first
        first.process.kill()

        self.assertEqual(listener.next()["match"], match)
        self.server = second
        turns = self.must("GET /v1/turns")["turns"]
        self.assertEqual([turn["seat"] for turn in turns], [0, 1])
        # A lease of 3 seconds, and the grace.
        self.assertTrue(4.99 <= seconds(turns[1]["opened"]) - deadline < 8, turns)
        self.assertEqual(self.node().connect().outcome("hello", protocol=1, token=cy.welcome["token"]), "kicked")
