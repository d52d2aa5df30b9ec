"""Upgrades from the real 1.0.0, whose sources and build are in the folder that FRAY_OLDER names."""

import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from cluster_rig import WORKLOAD, ClusterCase
from loaded_cluster import LoadedCluster
from rig import FRAY, PATIENCE, WAIT, run, until
from transcript import ADMIN_TOKEN, SERVICE_TOKEN, Transcript

OLDER = Path(os.environ["FRAY_OLDER"])
OLD_FRAY = OLDER / "build/release/bin/fray"
FLAGS = ("--rate-limit", 0, "--service-token", SERVICE_TOKEN, "--admin-token", ADMIN_TOKEN)
KILLS = 12


def call(server, route, body=None, **headers):
    said = Transcript(None, server).perform({"http": route, "headers": headers} | ({"body": body} if body else {}))
    assert said["status"] == 200, said
    return said["answer"]


class Seat:
    def __init__(self, server, match):
        self.match, self.token, self.last = match, None, None
        self.join(server)

    def join(self, server):
        self.caller = server.player(**({"token": self.token} if self.token else {}))
        self.token = self.caller.welcome["token"]
        self.seq = self.caller.must("join", match=self.match)["next_seq"]

    def state(self):
        state = self.caller.snapshot()["state"]
        self.caller.heard.clear()
        return state

    def command(self, action, **fields):
        self.last = {"seq": self.seq, "action": action, **fields}
        self.caller.must("command", **self.last)
        self.seq += 1


class Party:
    """A match with a guest in every seat."""

    def __init__(self, server, scenario):
        self.match = server.player().must("create", scenario=scenario["name"])["match"]
        self.seats = [Seat(server, self.match) for _ in range(scenario["seats"])]
        self.dice = random.Random(scenario["name"])
        self.is_real_time = bool(self.seats[0].state().get("tick_rate"))

    def play(self, commands):
        """It stops early if the match ends, or waits for a backend."""
        if self.is_real_time:
            tick = self.seats[0].state()["tick"]
            self.seats[0].command(WAIT, queue=True)
            until(lambda: self.seats[0].state()["tick"] > tick + commands)
            return
        for _ in range(commands):
            due = [(seat, state["legal"]) for seat in self.seats if (state := seat.state()).get("legal")]
            if not due:
                return
            seat, legal = due[0]
            seat.command(self.dice.choice([action for action in legal if "cells" not in action]))

    def can_cancel(self):
        return any(action["kind"] == "cancel" for seat in self.seats for action in seat.state().get("legal", []))

    def stop_in_mid_turn(self):
        for _ in range(0 if self.is_real_time else 30):
            if not self.can_cancel():
                self.play(1)


class Stores(ClusterCase):
    def assert_goes_on(self, store):
        old = self.serve("--store", store, *FLAGS, program=OLD_FRAY)
        scenarios = old.player().must("scenarios")["scenarios"]
        self.assertEqual(len(scenarios), 15)
        parties = [Party(old, scenario) for scenario in scenarios]
        for party in parties:
            party.play(4)
            party.stop_in_mid_turn()
        self.assertGreater(sum(party.can_cancel() for party in parties), 5)
        states = {seat: seat.state() for party in parties if not party.is_real_time for seat in party.seats}
        order = "POST /v1/matches", {"scenario": "primer/duel"}
        ordered = call(old, *order, **{"Idempotency-Key": "one"})
        call(old, f"POST /v1/matches/{call(old, *order)['match']}/end")
        results = call(old, "GET /v1/results")
        listing = call(old, "GET /v1/admin/matches?limit=5")
        rest = call(old, f"GET /v1/admin/matches?after={listing['next']}")
        old.process.kill()
        old.process.wait()

        new = self.serve("--store", store, *FLAGS)
        until(lambda: new.fetch("/readyz")[0] == 200)
        if str(store).startswith("postgres"):
            until(lambda: old.address not in [row[0] for row in self.database.rows(
                "SELECT address FROM fray.nodes WHERE NOT ended")])
        self.assertEqual(*([match["match"] for match in page["matches"]]
                           for page in (rest, call(new, f"GET /v1/admin/matches?after={listing['next']}"))))
        self.assertEqual(call(new, *order, **{"Idempotency-Key": "one"})["tickets"], ordered["tickets"])
        new.player().must("join", match=ordered["match"], ticket=ordered["tickets"][0])
        for party in parties:
            self.assert_party_goes_on(party, new, states)
        later = call(new, f"GET /v1/results?after={results['next']}&limit=100")["results"]
        heard = [result["match"] for result in results["results"] + later if result["creator"] == "player"]
        self.assertCountEqual(heard, [party.match for party in parties])
        for party in parties:
            run(FRAY, "export", party.match, "--store", store, "-o", self.folder / f"{party.match}.fray", check=True)
        for program in FRAY, OLD_FRAY:
            verified = json.loads(run(program, "replay", "verify", self.folder, "--json").stdout)
            self.assertEqual(verified["passed"], len(parties), verified)

    def assert_party_goes_on(self, party, server, states):
        for seat in party.seats:
            seq = seat.seq
            seat.join(server)
            self.assertEqual(seat.seq, seq)
            if seat in states:
                Transcript(self, server).hold_to(states[seat], seat.state(), party.match)
            if seat.last:
                self.assertTrue(seat.caller.must("command", **seat.last)["duplicate"])
        party.play(20)
        for seat in party.seats:
            seat.caller.ask("resign")
        self.assertEqual(party.seats[0].state()["status"], "finished")

    def test_every_shipped_game_goes_on_from_sqlite(self):
        self.assert_goes_on(self.folder / "fray.db")

    def test_every_shipped_game_goes_on_from_postgres(self):
        self.assert_goes_on(self.database.url)


class KilledMigrations(ClusterCase):
    def fill(self, store):
        old = self.serve("--store", store, "--pack", WORKLOAD, *FLAGS, "--max-connections-per-address", 0,
                         "--max-creations-per-address", 0, program=OLD_FRAY)
        run(OLD_FRAY, "load", "--connect", old.address, "--scenario", "field", "--matches", "1500", "--seconds", "8",
            check=True)
        # With SQLite this leaves a WAL.
        old.process.kill()
        old.process.wait()

    def contents(self, store, program):
        """Each match's status, and the recordings of some."""
        server = self.serve("--store", store, "--pack", WORKLOAD, *FLAGS, program=program)
        matches, page = {}, {"next": ""}
        while "next" in page:
            page = call(server, "GET /v1/admin/matches" + (f"?after={page['next']}" if page["next"] else ""))
            matches |= {match["match"]: match["status"] for match in page["matches"]}
        server.process.terminate()
        server.process.wait()
        return matches, [run(program, "export", match, "--store", store, "-o", "-", check=True).stdout
                         for match in sorted(matches)[::100]]

    def start(self, store):
        command = [FRAY, "serve", "--listen", "127.0.0.1:0", "--store", store, "--pack", WORKLOAD]
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)

    def assert_nothing_is_lost(self, store, put_back, version, all_steps):
        put_back()
        steps, expected = all_steps(), self.contents(store, OLD_FRAY)
        self.assertGreaterEqual(len(expected[0]), 1500)
        put_back()
        began = time.monotonic()
        with self.start(store) as process:
            process.stdout.readline()
            seconds = time.monotonic() - began
            process.kill()
        versions = set()
        for kill in range(KILLS):
            put_back()
            with self.start(store) as process:
                time.sleep(1.1 * seconds * (kill + random.random()) / KILLS)
                process.kill()
            versions.add(version())
            self.assertEqual(self.contents(store, FRAY), expected)
            self.assertEqual((version(), all_steps()), (2, steps))
        self.assertEqual(versions, {1, 2}, "the kills should fall on both sides of the change")

    def test_on_sqlite(self):
        kept, live = self.folder / "kept", self.folder / "live"
        kept.mkdir()
        self.fill(kept / "fray.db")

        def put_back():
            shutil.rmtree(live, ignore_errors=True)
            shutil.copytree(kept, live)

        def ask(sql):
            # Of a copy, so that the server finds the files as the kill left them.
            copy = shutil.copytree(live, self.folder / "copy")
            with closing(sqlite3.connect(copy / "fray.db")) as database:
                answer = database.execute(sql).fetchall()
            shutil.rmtree(copy)
            return answer

        self.assert_nothing_is_lost(live / "fray.db", put_back, lambda: ask("PRAGMA user_version")[0][0],
                                    lambda: ask("SELECT place, previous, input, digest FROM steps"))

    def test_on_postgres(self):
        url, rows = self.database.url, self.database.rows
        self.fill(url)
        run("pg_dump", url, "--schema", "fray", "--file", self.folder / "kept.sql", check=True)

        def put_back():
            self.empty_database()
            run("psql", "-X", "--set", "ON_ERROR_STOP=1", url, "--file", self.folder / "kept.sql", check=True)

        self.assert_nothing_is_lost(url, put_back, lambda: int(rows("SELECT version FROM fray.version")[0][0]),
                                    lambda: rows("SELECT match, number, input, digest FROM fray.steps ORDER BY 1, 2"))


class Cluster(LoadedCluster):
    def test_it_is_upgraded_node_by_node_under_load(self):
        self.start(program=OLD_FRAY)
        for node in list(self.nodes):
            node.process.terminate()
            self.assertEqual(node.process.wait(PATIENCE), 0)
            self.nodes.append(self.node(replacing=node))
            self.await_ready(self.nodes[-1])
            self.await_play()
        self.finish()


class OldClients(ClusterCase):
    def test_the_example_bot_plays_its_games(self):
        server = self.serve("--rate-limit", 0)
        for scenario, seats in ("cellar", 2), ("skirmish", 2), ("trek", 1):
            command = [sys.executable, OLDER / "examples/bot.py", server.address, scenario]
            bots = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(seats)]
            for bot in bots:
                self.addCleanup(bot.kill)
                self.assertIn("winner:", bot.communicate(timeout=PATIENCE)[0], scenario)

    def test_the_client_library_plays_every_game_that_it_knew(self):
        server = self.serve("--rate-limit", 0)
        for scenario in self.serve(program=OLD_FRAY).player().must("scenarios")["scenarios"]:
            load = run(OLD_FRAY, "load", "--connect", server.address, "--scenario", scenario["name"], "--matches", "2",
                       "--seconds", "2", "--json")
            report = json.loads(load.stdout)
            self.assertGreater(report["commands"], 0, scenario["name"])
            # Under loose turns a friend's move may overtake a command, as the changelog says.
            excused = {"illegal_action"} if scenario["name"] == "dungeon/descent" else set()
            self.assertLessEqual(set(report["errors"]), excused, scenario["name"])

    def test_the_example_backend_orders_a_match_and_pays_for_it(self):
        server = self.serve("--pack", OLDER / "examples/quest", *FLAGS)
        environment = os.environ | {"FRAY_HTTP": server.http, "FRAY_SERVICE_TOKEN": SERVICE_TOKEN}

        def backend(*words):
            return run(sys.executable, OLDER / "examples/backend.py", *words, env=environment, cwd=self.folder,
                       check=True).stdout

        match, ticket = backend("battle", "aki").split()
        run(sys.executable, OLDER / "examples/bot.py", server.address, "--join", match, "--ticket", ticket, check=True)
        self.assertIn("aki", backend("settle"))
