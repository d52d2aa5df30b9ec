"""What a command costs on PostgreSQL and through a node that is not the owner, and how long a failover takes."""

import signal
import time
from pathlib import Path

from cluster_rig import ClusterCase, Gate, Load
from measuring import cpu_microseconds
from rig import until

SECONDS = 6
FAILOVER_MATCHES = 900


def cpu_of(process):
    """With that of its children, which is where PostgreSQL works."""
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    return sum(cpu_microseconds(Path(f"/proc/{pid}"))[1] for pid in [process.pid, *children])


class Benchmark(ClusterCase):
    fsync = "on"

    def measure(self, name, matches, flags, owner, relay=None):
        load = Load(self, (relay or owner).address, matches, "--warm-up", 2, *flags)
        processes = [owner.process, relay and relay.process, self.database.process]
        before = [process and cpu_of(process) for process in processes]
        time.sleep(SECONDS)
        after = [process and cpu_of(process) for process in processes]
        report = load.finish()
        self.assertEqual(report["errors"], {})
        if relay:
            self.assertGreaterEqual(relay.metric("fray_relayed_requests_total"), report["acknowledged"])
        spent = [(end or 0) - (start or 0) for start, end in zip(before, after)]
        costs = "".join(f"{cpu / report['commands']:10.0f}" for cpu in spent)
        print(f"{name:12}{matches:8}{report['commands_per_second']:12.0f}{costs}"
              f"{report['latency_ms']['p50']:8.2f}{report['latency_ms']['p99']:8.2f}")
        for node in filter(None, [owner, relay]):
            node.process.kill()
            node.process.wait()

    def owner_and_relay(self):
        """A node without the database owns nothing, so it relays every command."""
        gate = Gate(self, self.database)
        owner, relay = self.node(), self.node("--lease", 0.5, store=gate.url)
        gate.is_open.clear()
        until(lambda: relay.fetch("/readyz")[0] == 503)
        return owner, relay

    def test_cost(self):
        print("\nstore        matches  commands/s  owner us  relay us  pgsql us  p50 ms  p99 ms")
        for matches, flags in (200, []), (1000, ["--rate", 1000]), (1, []):
            self.measure("SQLite", matches, flags, self.node(store=self.folder / f"{matches}.db"))
            self.empty_database()
            self.measure("PostgreSQL", matches, flags, self.node())
            size = self.database.rows("SELECT pg_total_relation_size('fray.steps') / count(*) FROM fray.steps")[0][0]
            self.empty_database()
            self.measure("relayed", matches, flags, *self.owner_and_relay())
            print(f"a step takes {size} bytes in PostgreSQL")

    def test_failover(self):
        print(f"\nthe longest wait for an ok, when one of three nodes with {FAILOVER_MATCHES} matches gets")
        for fault in signal.SIGKILL, signal.SIGTERM:
            self.empty_database()
            nodes = [self.node() for _ in range(3)]
            load = Load(self, self.balance(nodes), FAILOVER_MATCHES, "--rate", 2 * FAILOVER_MATCHES, "--warm-up", 2,
                        "--timeout", 20)
            owned = list(self.owners().values()).count(nodes[0].address)
            nodes[0].process.send_signal(fault)
            time.sleep(SECONDS)
            report = load.finish()
            self.assertNotIn("unanswered", report["errors"])
            print(f"{fault.name}: {report['latency_ms']['max'] / 1000:.2f} s; it owned {owned}; {report['errors']}")
            for node in nodes:
                node.process.kill()
                node.process.wait()
