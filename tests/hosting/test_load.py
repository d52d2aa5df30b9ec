"""fray load, against the real server."""

import json
import socket
import subprocess
from pathlib import Path

from rig import FRAY, PATIENCE, PRIMER, Case, run, until

WORKLOAD = Path(__file__).parents[1] / "bench/packs/workload"


def load_command(address, scenario, *flags):
    return [FRAY, "load", "--connect", address, "--scenario", scenario, *map(str, flags)]


class Load(Case):
    def host(self, *flags, **options):
        return self.serve("--pack", WORKLOAD, "--pack", PRIMER, "--rate-limit", 0, *flags, **options)

    def report(self, server, scenario, *flags):
        result = run(*load_command(server.address, scenario, "--json", *flags))
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return json.loads(result.stdout)

    def play_until(self, server, scenario, is_enough, *flags):
        """A slow machine needs a longer run."""
        for seconds in (0.5, 2, 8, 30):
            if is_enough(report := self.report(server, scenario, "--seconds", seconds, *flags)):
                return report
        self.fail(report)

    def test_it_counts_the_commands_that_the_server_stored(self):
        server = self.host()
        report = self.report(server, "field", "--matches", 3, "--spectators", 2, "--seconds", 0.5)
        self.assertEqual((report["connections"], report["errors"]), (12, {}))
        self.assertGreater(report["acknowledged"], 0)
        # Each match's start is a step too.
        self.assertEqual(server.metric("fray_steps_total"), report["acknowledged"] + 3)
        self.assertEqual(list(report["latency_ms"].values()), sorted(report["latency_ms"].values()))

    def test_it_ends_after_a_number_of_commands_in_each_match(self):
        report = self.report(self.host(), "field", "--matches", 3, "--commands", 7, "--seconds", 3600)
        self.assertEqual((report["commands"], report["acknowledged"]), (21, 21))

    def test_it_plays_loose_turns_without_errors(self):
        server = self.serve("--rate-limit", 0)
        report = self.play_until(server, "descent", lambda got: got["acknowledged"] > 200, "--matches", 2)
        self.assertEqual(report["errors"], {})

    def test_it_plays_phases_and_simultaneous_turns_to_the_end_without_errors(self):
        server = self.serve("--rate-limit", 0)
        for scenario in "tactics/rivals", "duel/bout":
            with self.subTest(scenario):
                report = self.play_until(server, scenario, lambda got: got["finished"] > 0, "--matches", 1)
                self.assertEqual(report["errors"], {})

    def test_friends_in_one_phase_both_march(self):
        acks = self.folder / "acks"
        report = self.play_until(self.serve("--rate-limit", 0), "tactics/allies", lambda got: got["acknowledged"] > 40,
                                 "--matches", 1, "--acks", acks)
        self.assertEqual(report["errors"], {})
        receipts = [json.loads(line) for line in acks.read_text().splitlines()]
        marched = {one["seat"] for one in receipts for action in one["actions"] if action["kind"] == "march"}
        self.assertEqual(marched, {0, 1})

    def test_a_rate_is_never_exceeded(self):
        report = self.report(self.host(), "field", "--matches", 4, "--rate", 20, "--seconds", 1)
        self.assertIn(report["acknowledged"], range(1, 25))

    def test_a_seed_gives_the_same_checksum_on_any_number_of_threads(self):
        def checksum(seed, threads):
            return self.play_until(self.host("--threads", threads), "foggy_field", lambda got: got["commands"] > 100,
                                   "--matches", 1, "--seed", seed)["checksum"]

        first = checksum("a", 1)
        self.assertEqual(checksum("a", 3), first)
        self.assertNotEqual(checksum("b", 1), first)

    def test_a_match_that_ends_is_replaced(self):
        self.play_until(self.host(), "cellar", lambda report: report["finished"] > 2, "--matches", 1)

    def test_bots_play_in_real_time_and_without_a_map(self):
        server = self.serve("--rate-limit", 0)
        for scenario in "barrage/sortie", "expedition/trek":
            with self.subTest(scenario):
                self.play_until(server, scenario, lambda report: report["commands"] > 10, "--matches", 1)

    def test_through_a_crash_each_acknowledged_action_is_stored_once(self):
        store, acks = self.folder / "fray.db", self.folder / "acks"
        server = self.host("--store", store)
        command = load_command(server.address, "field", "--matches", 2, "--seconds", 3, "--json", "--acks", acks)
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as bots:
            until(lambda: server.metric("fray_steps_total") > 10)
            server.process.kill()
            server.process.wait()
            self.host("--store", store, listen=server.address)
            errors = json.loads(bots.communicate(timeout=PATIENCE)[0])["errors"]
        self.assertEqual((bots.returncode, list(errors)), (1, ["link_lost"]))
        receipts = [json.loads(line) for line in acks.read_text().splitlines()]
        self.assertEqual(len(receipts), 4)
        for receipt in receipts:
            recording = run(FRAY, "export", receipt["match"], "--store", store, "-o", "-", check=True).stdout
            inputs = [json.loads(line)["input"] for line in recording.splitlines()[1:-1]]
            stored = [given["action"] for given in inputs if given.get("seat") == receipt["seat"]]
            self.assertEqual(stored, receipt["actions"])

    def test_what_keeps_it_from_starting_is_said_in_one_sentence(self):
        with socket.socket() as unused:
            unused.bind(("127.0.0.1", 0))
            nowhere = "127.0.0.1:%d" % unused.getsockname()[1]
            for words, *command in [
                ("no connection to " + nowhere, nowhere, "duel"),
                ("dule", self.host().address, "dule"),
                ("--rate-limit 0", self.serve("--max-creations-per-address", 3).address, "primer/duel", "--matches", 5),
            ]:
                with self.subTest(words):
                    result = run(*load_command(*command))
                    self.assertEqual((result.returncode, result.stdout, result.stderr.count("\n")), (2, "", 1))
                    self.assertIn(words, result.stderr)
