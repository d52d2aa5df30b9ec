"""One server under every kind of visitor for FRAY_SOAK_MINUTES. Its memory and descriptors must stay flat."""

import os
import random
import shutil
import socket
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

from rig import FRAY, PRIMER, WAIT, Case, endpoint, run, until

SECONDS = 60 * float(os.environ.get("FRAY_SOAK_MINUTES", 20))
# How many watch each. Under fog nobody may.
SPECTATORS = {"primer/cellar": 1, "dungeon/delve": 0, "arena/hill": 1, "expedition/trek": 1, "barrage/sortie": 1,
              "deck/climb": 1}
ALLOWED_GROWTH = 1.05
DROPPED = 'fray_connections_dismissed_total{reason="slow_reader"}'


class Soak(Case):
    def bots(self, dice):
        """They vanish in the middle of their matches."""
        scenario, spectators = dice.choice(list(SPECTATORS.items()))
        result = run(FRAY, "load", "--connect", self.server.address, "--scenario", scenario, "--matches", "10",
                     "--spectators", str(spectators), "--rate", "200", "--seconds", "2", "--json")
        self.assertEqual(result.returncode, 0, scenario + result.stdout + result.stderr)

    def guest(self, dice):
        with closing(self.server.player()) as first, closing(self.server.connect()) as again:
            match = first.start()
            first.must("command", seq=1, action=WAIT)
            again.must("hello", protocol=1, token=first.welcome["token"])
            again.must("join", match=match)
            again.must("chat", text="bye")
            again.must("resign")
            again.must(dice.choice(["recording", "watch", "rematch", "leave"]), match=match)
        time.sleep(0.1)

    def stalled_spectator(self, dice):
        """Reads nothing, while the match goes on until the server drops it."""
        with closing(self.server.player()) as player, closing(self.server.connect(receive_buffer=1024)) as spectator:
            spectator.must("hello", protocol=1, name="Stalled")
            spectator.must("spectate", match=player.start())
            dropped = self.server.metric(DROPPED)
            # Its own requests fill the kernel's buffers.
            spectator.socket.settimeout(1)
            with suppress(TimeoutError):
                for _ in range(2000):
                    spectator.send("ping", id="x" * 60_000)
            for seq in range(1, 20_000):
                player.must("command", seq=seq, action=WAIT)
                if seq % 100 == 0 and self.server.metric(DROPPED) > dropped:
                    break
            else:
                self.fail("the spectator was never dropped")
        time.sleep(dice.randrange(10))

    def slow_reader(self, dice):
        """Never reads the 10,000 objects that it asks for."""
        with closing(self.server.connect(receive_buffer=1024)) as caller, suppress(ConnectionError):
            caller.must("hello", protocol=1, name="Slow")
            caller.send("join", match=caller.must("create", scenario="barrage/swarm")["match"])
            for _ in range(dice.randrange(50)):
                caller.send("view")
            time.sleep(2)
        time.sleep(8)

    def garbage_sender(self, dice):
        junk = [dice.randbytes(dice.randrange(100_000)), b"[" * 70_000 + b"\n", b'{"type":"hel', b"",
                b"GET /metrics HTTP/1.1\r\n\r\n", b"POST /v1/matches HTTP/1.1\r\nContent-Length: 9999\r\n\r\n{"]
        address = dice.choice([self.server.address, self.server.http])
        with socket.create_connection(endpoint(address), timeout=60) as link, suppress(ConnectionError):
            link.sendall(dice.choice(junk))
            time.sleep(0.05)

    def visit(self, visitor):
        dice, visits = random.Random(visitor.__name__), 0
        try:
            while time.monotonic() < self.deadline:
                visitor(dice)
                visits += 1
        finally:
            # A failure ends the others' visits too.
            self.deadline = 0
        return visits

    def descriptors(self):
        return len(list(Path(f"/proc/{self.server.process.pid}/fd").iterdir()))

    def pack_flags(self):
        """With its shipped timer an abandoned hill stays for ten minutes, so their number would rise for as long."""
        packs = shutil.copytree(PRIMER.parent, self.folder / "packs")
        hill = packs / "arena/hill.json"
        hill.write_text(hill.read_text().replace('"bank_seconds": 120', '"bank_seconds": 5'))
        return [f"--pack={manifest.parent}" for manifest in packs.glob("*/pack.json")]

    def sample(self):
        memory, matches = map(self.server.metric, ["process_resident_memory_bytes", "fray_matches"])
        return memory / 2**20, self.descriptors(), matches

    def test_memory_and_descriptors_stay_flat(self):
        self.server = self.serve("--store", self.folder / "fray.db", "--threads", 2, "--rate-limit", 0, "--outbox-kib",
                                 256, "--log-level", "error", *self.pack_flags())
        self.guest(random.Random(0))
        idle_descriptors = self.descriptors()
        self.deadline = time.monotonic() + SECONDS
        visitors = [self.bots, self.guest, self.stalled_spectator, self.slow_reader, self.garbage_sender]
        samples = []
        with ThreadPoolExecutor(len(visitors)) as pool:
            visits = pool.map(self.visit, visitors)
            while time.monotonic() < self.deadline:
                samples.append(self.sample())
                time.sleep(1)
        print("\nvisits:", {visitor.__name__: count for visitor, count in zip(visitors, visits)})
        for series in ["fray_connections_opened_total", "fray_matches_created_total", "fray_steps_total", DROPPED]:
            print(f"{series}: {self.server.metric(series):.0f}")

        length = len(samples) // 4
        quarters = [list(map(statistics.median, zip(*samples[part * length:][:length]))) for part in range(4)]
        for quarter in quarters:
            print("a quarter's medians: {:.1f} MiB, {:.0f} descriptors, {:.0f} matches".format(*quarter))
        # The first quarter fills the caches.
        self.assertLess(quarters[3][0], ALLOWED_GROWTH * quarters[1][0])
        until(lambda: self.descriptors() <= idle_descriptors)
        # An abandoned match of the hill stays until each of its players' clocks has run out.
        until(lambda: time.sleep(1) or self.server.metric("fray_matches") == 0, patience=300)
        self.assertEqual(self.server.log(), "")
