"""What 100,000 matches cost while they wait for a turn of three days."""

import json
import os
import time
from concurrent.futures import ThreadPoolExecutor

from operator_rig import ADMIN_TOKEN, OperatorCase
from rig import until

MATCHES = int(os.environ.get("FRAY_WAITING_MATCHES", 100_000))
PLAYERS = 8
AT_ONCE = 250
CREATE = {"scenario": "duel", "timer": {"turn_ms": 3 * 24 * 3600 * 1000}}
UNLIMITED = ("--rate-limit", 0, "--max-creations-per-address", 0, "--max-loaded-per-address", 0,
             "--max-connections-per-address", 0, "--log-level", "warn")


class Benchmark(OperatorCase):
    def ask_all(self, player, requests):
        player.socket.sendall("".join(json.dumps(request) + "\n" for request in requests).encode())
        answers = []
        for line in player.lines:
            if line.startswith((b'{"type":"ok"', b'{"type":"error"')):
                answers.append(json.loads(line))
                self.assertEqual(answers[-1]["type"], "ok", answers[-1])
                if len(answers) == len(requests):
                    break
        return answers

    def start_matches(self, nth):
        player = self.server.player(f"Player {nth}")
        for left in range(MATCHES // PLAYERS, 0, -AT_ONCE):
            made = self.ask_all(player, [{"type": "create", **CREATE}] * min(left, AT_ONCE))
            self.ask_all(player, [{"type": "join", "match": answer["match"]} for answer in made])
        player.close()
        return player

    def report(self, moment):
        cpu = self.server.metric("process_cpu_seconds_total")
        time.sleep(10)
        cpu = self.server.metric("process_cpu_seconds_total") - cpu
        print(f"{moment:28}{self.server.metric('fray_matches'):10.0f}"
              f"{self.server.metric('process_resident_memory_bytes') / 2**20:14.1f}"
              f"{self.server.metric('fray_store_bytes') / 2**20:11.1f}{cpu * 10:8.1f}", flush=True)

    def test_waiting(self):
        print(f"\n{MATCHES} matches{'':14} in memory  resident MiB  store MiB   CPU %")
        self.launch("--admin-token", ADMIN_TOKEN, *UNLIMITED)
        self.report("an empty server")
        with ThreadPoolExecutor(PLAYERS) as pool:
            players = list(pool.map(self.start_matches, range(PLAYERS)))
        until(lambda: time.sleep(1) or self.server.metric("fray_matches") == 0, patience=300)
        time.sleep(45)
        self.report("once they have been unloaded")
        self.restart()
        self.report("after a restart")
        visitor = self.back(players[0])
        began = time.perf_counter()
        page = visitor.must("matches", mine=True)["matches"]
        print(f"a page of {len(page)} of one player's matches: {1000 * (time.perf_counter() - began):.0f} ms")
        self.assertTrue(all(match["your_turn"] and "deadline" in match for match in page))
