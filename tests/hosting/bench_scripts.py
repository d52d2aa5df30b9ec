"""What runaway scripts cost a neighbour on the same thread, and what a scripted match costs in memory."""

import statistics
import threading
import time
from pathlib import Path

import runaways
from rig import PRIMER, WAIT, Case

SECONDS = 3
MATCHES = 500


def resident_kib(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0])


class Benchmark(Case):
    def start_server(self):
        return self.serve("--pack", runaways.write_pack(self), "--pack", PRIMER, "--threads", 1, "--rate-limit", 0,
                          "--log-level", "error")

    def waits_beside(self, scenario):
        server = self.start_server()
        attacker, neighbour = server.player(), server.player()
        attacker.start(scenario)
        neighbour.start()
        deadline = time.monotonic() + SECONDS

        def attack():
            seq = 1
            while time.monotonic() < deadline:
                seq += attacker.outcome("command", seq=seq, action=WAIT) == "ok"
                attacker.heard.clear()

        thread = threading.Thread(target=attack)
        thread.start()
        waits: list[float] = []
        while (sent := time.monotonic()) < deadline:
            neighbour.must("command", seq=len(waits) + 1, action=WAIT)
            waits.append(1000 * (time.monotonic() - sent))
            # Collecting a long list of messages would pause this program for longer than any script does.
            neighbour.heard.clear()
        thread.join()
        server.process.kill()
        return waits

    def test_latency(self):
        print("\nbeside 20 monsters running   commands   median ms   worst ms")
        for scenario in runaways.BODIES:
            waits = self.waits_beside(scenario)
            print(f"{scenario:28} {len(waits):8} {statistics.median(waits):11.2f} {max(waits):10.2f}")

    def test_memory(self):
        print()
        for scenario, action in ("shrine", WAIT), ("casts", {"kind": "cast", "slot": 0}):
            server = self.start_server()
            player = server.player()
            sizes = []
            for _ in range(2):
                for _ in range(MATCHES):
                    player.start(scenario)
                    player.must("command", seq=1, action=action)
                sizes.append(resident_kib(server))
            print(f"{scenario}: {(sizes[1] - sizes[0]) / MATCHES:.1f} KiB a match")
