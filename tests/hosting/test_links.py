"""Dropped links, bad neighbours and limits."""

import json
import os
import resource
import sqlite3
import unittest

from rig import PATIENCE, WAIT, Case, until


def come_back(server, earlier, match):
    earlier.close()
    again = server.player(token=earlier.welcome["token"])
    return again, again.must("join", match=match)["next_seq"]


def hold_a_command(server, store, caller):
    """The command cannot be committed until the returned database is closed."""
    database = sqlite3.connect(store, timeout=PATIENCE)
    database.execute("BEGIN IMMEDIATE")
    received = server.metric("fray_received_bytes_total")
    caller.send("command", seq=1, action=WAIT)
    until(lambda: server.metric("fray_received_bytes_total") > received)
    return database


class DroppedLinks(Case):
    def test_a_command_is_applied_once_wherever_the_link_drops(self):
        server = self.serve("--store", self.folder / "fray.db", "--threads", 2)
        line = json.dumps({"type": "command", "seq": 1, "action": WAIT}).encode() + b"\n"
        for sent, waits_for_ok, outcomes in [(line[:20], False, [None]), (line, False, [None, True]),
                                             (line, True, [True])]:
            aki = server.player()
            match = aki.start()
            before = aki.snapshot()["rev"]
            aki.socket.sendall(sent)
            if waits_for_ok:
                aki.answer()
            aki, _ = come_back(server, aki, match)
            self.assertIn(aki.must("command", seq=1, action=WAIT).get("duplicate"), outcomes)
            self.assertEqual(aki.snapshot()["rev"], before + 1)
            self.assertEqual(come_back(server, aki, match)[1], 2)

    def test_heartbeats_go_only_to_those_who_ask_and_find_a_silent_one(self):
        server = self.serve("--heartbeat", 0.05)
        by_hand, silent = server.player(), server.player(heartbeat=True)
        self.assertEqual(silent.welcome["heartbeat_ms"], 50)
        self.assertEqual([message.get("reason", message["type"]) for message in silent.rest()],
                         ["heartbeat"] * 3 + ["timeout"])
        by_hand.must("ping")
        self.assertEqual(by_hand.heard, [])

    def test_a_client_that_answers_heartbeats_stays(self):
        aki = self.serve("--heartbeat", 0.3).player(heartbeat=True)
        for _ in range(5):
            self.assertEqual(aki.next()["type"], "heartbeat")
            aki.must("ping")

    def test_sigterm_answers_the_command_in_hand_and_then_says_goodbye(self):
        store = self.folder / "fray.db"
        server = self.serve("--store", store, "--threads", 2)
        aki, idle = server.player(), server.player("Bo")
        match = aki.start()
        database = hold_a_command(server, store, aki)
        server.process.terminate()
        self.assertEqual([message["reason"] for message in idle.rest()], ["shutdown"])
        self.assertEqual((server.fetch("/readyz")[0], server.fetch("/healthz")[0]), (503, 200))
        self.assertRaises(ConnectionRefusedError, server.connect)
        database.close()
        self.assertEqual([message["type"] for message in aki.rest()], ["update", "ok", "bye"])
        self.assertEqual(server.process.wait(PATIENCE), 0)
        self.assertEqual(come_back(self.serve("--store", store), aki, match)[1], 2)

    def test_a_drain_that_runs_out_of_time_acknowledges_nothing(self):
        store = self.folder / "fray.db"
        server = self.serve("--store", store, "--drain-timeout", 0.1)
        aki = server.player()
        aki.start()
        database = hold_a_command(server, store, aki)
        server.process.terminate()
        until(lambda: "stopped waiting" in server.log())
        database.close()
        self.assertEqual(server.process.wait(PATIENCE), 0)
        self.assertEqual(aki.rest(), [])


class BadNeighbours(Case):
    def test_a_message_larger_than_the_outbox_does_not_cost_a_reader_its_link(self):
        aki = self.serve("--outbox-kib", 16).player(presence=True)
        match = aki.must("create", scenario="duel")["match"]
        self.assertEqual(aki.must("join", match=match, id="x" * 60_000)["seat"], 0)
        aki.must("command", seq=1, action=WAIT, id="x" * 60_000)
        aki.must("ping")

    def test_a_spectator_that_stops_reading_is_dropped_and_play_goes_on(self):
        server = self.serve("--rate-limit", 0, "--outbox-kib", 16)
        aki = server.player()
        match = aki.start()
        spectator = server.connect(receive_buffer=1024)
        spectator.must("hello", protocol=1, name="Slow")
        spectator.must("spectate", match=match)
        # Its own requests fill the kernel's buffers, and then they wait.
        spectator.socket.settimeout(0.3)
        with self.assertRaises(TimeoutError):
            for _ in range(2000):
                spectator.send("ping", id="x" * 60_000)
        for seq in range(1, 20_000):
            aki.must("command", seq=seq, action=WAIT)
            if "stopped reading" in server.log():
                break
        self.assertEqual(server.metric('fray_connections_dismissed_total{reason="slow_reader"}'), 1)
        self.assertEqual(server.metric("fray_connections"), 1)
        aki.must("command", seq=seq + 1, action=WAIT)

    def test_hostile_names_stay_text_or_are_refused(self):
        server = self.serve("--log-format", "json", "--log-level", "debug")
        for name in ["🗡️ Aki", "亜紀", "%s%n", "{}{0}", '"},{"', "'; DROP TABLE matches; --", "a\\nb"]:
            neighbour = server.player("Bo")
            server.player(name).must("join", match=neighbour.start("cellar"))
            self.assertEqual(neighbour.snapshot()["players"][1]["name"], name)
        caller = server.connect()
        for name in ["\x1b[2J", "a\nb", "\x00", "\x9b31m", " ", "x" * 129]:
            self.assertEqual(caller.outcome("hello", protocol=1, name=name), "bad_request")
        for name in [b"\xff\xfe", b"\\ud800"]:
            caller.socket.sendall(b'{"type":"hello","protocol":1,"name":"' + name + b'"}\n')
            self.assertEqual(caller.answer()["code"], "bad_json")
        neighbour.must("ping")
        logged = [json.loads(line)["message"] for line in server.log().splitlines()]
        self.assertTrue(all(message.isprintable() for message in logged))
        for name in ["亜紀", "%s%n", "{}{0}"]:
            self.assertTrue(any(message.endswith(f'is "{name}"') for message in logged), name)

    def test_a_flood_or_a_bad_line_costs_only_its_sender(self):
        server = self.serve("--rate-limit", 20)
        aki, rude = server.player(), server.player("Bo")
        for line, code in [(b"[" * 5000, "bad_json"), (b"x" * 200_000, "too_large"), (b"[]", "bad_request")]:
            rude.socket.sendall(line + b"\n")
            self.assertEqual(rude.answer()["code"], code)
        rude.socket.sendall(b'{"type":"ping"}\n' * 1000)
        self.assertEqual({rude.answer().get("code", "ok") for _ in range(1000)}, {"ok", "rate_limited"})
        aki.must("ping")

    def test_a_connection_that_says_no_hello_is_closed(self):
        server = self.serve("--hello-timeout", 1)
        aki, mute = server.player(), server.connect()
        server.address = server.http
        mute_http = server.connect()
        mute_http.socket.sendall(b"GET /healthz HTT")
        self.assertEqual([message["reason"] for message in mute.rest()], ["timeout"])
        self.assertEqual(mute_http.rest(), [])
        aki.must("ping")

    def test_connections_are_limited_for_each_address_and_in_all(self):
        server = self.serve("--max-connections", 3, "--max-connections-per-address", 2)
        first, _ = server.player(), server.player()
        self.assertEqual(server.connect().next()["reason"], "full")
        server.connect(source="127.0.0.2").must("hello", protocol=1, name="Bo")
        self.assertEqual(server.connect(source="127.0.0.3").next()["reason"], "full")
        first.close()
        until(lambda: server.metric("fray_connections") == 2)
        server.player()

    def test_matches_are_limited_for_each_address_and_in_all(self):
        server = self.serve("--max-matches", 2, "--max-creations-per-address", 1)
        outcomes = []
        for source in ["127.0.0.1", "127.0.0.1", "127.0.0.2", "127.0.0.3"]:
            caller = server.connect(source=source)
            caller.must("hello", protocol=1, name="Aki")
            outcomes.append(caller.outcome("create", scenario="duel"))
        self.assertEqual(outcomes, ["ok", "rate_limited", "ok", "unavailable"])

    def test_rate_limit_zero_lifts_the_quotas_of_an_address(self):
        server = self.serve("--rate-limit", 0, "--max-connections-per-address", 1, "--max-creations-per-address", 1)
        self.assertEqual([server.player().outcome("create", scenario="duel") for _ in range(3)], ["ok"] * 3)

    @unittest.skipIf("FRAY_SANITIZED" in os.environ, "UBSan needs a spare descriptor to check a virtual call")
    def test_running_out_of_descriptors_only_makes_newcomers_wait(self):
        server = self.serve("--store", self.folder / "fray.db",
                            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (40, 40)))
        aki = server.player()
        crowd = [server.connect() for _ in range(50)]
        until(lambda: "cannot accept" in server.log())
        aki.start()
        aki.must("command", seq=1, action=WAIT)
        for caller in crowd[:-1]:
            caller.close()
        crowd[-1].must("hello", protocol=1, name="Patient")
