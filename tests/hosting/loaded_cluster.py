"""Three nodes behind HAProxy, under `fray load`."""

import json

from cluster_rig import PASSWORD, ClusterCase, Gate, Load
from rig import FRAY, run, until

MATCHES = 18
# What a player may meet during a fault. Anything else, such as bad_seq or not_your_turn, means a wrong state.
PASSING_ERRORS = {"unavailable", "link_lost", "stalled", "shutdown"}


class LoadedCluster(ClusterCase):
    def start(self, *flags, store=None, program=FRAY):
        gates = [Gate(self, self.database) for _ in range(3)]
        self.nodes = [self.node("--threads", 2, *flags, store=store or gate.url, program=program) for gate in gates]
        self.gates = {node.address: gate for node, gate in zip(self.nodes, gates)}
        until(lambda: all(node.metric("fray_other_nodes") == 2 for node in self.nodes))
        self.load = Load(self, self.balance(self.nodes), MATCHES, "--spectators", 1, "--rate", 200)
        self.await_play()
        # The fault should strike a node that owns matches and relays for others.
        self.victim = max(self.nodes, key=lambda node: min(self.owned_by(node), self.relayed_by(node)))
        self.assertGreater(min(self.owned_by(self.victim), self.relayed_by(self.victim)), 0)

    def owned_by(self, node):
        return list(self.owners().values()).count(node.address)

    def relayed_by(self, node):
        return node.metric("fray_relayed_requests_total")

    def await_play(self):
        """Until each seat of each match has played again."""
        before = self.steps()
        self.assertEqual(len(before), MATCHES)
        until(lambda: all(steps > before[match] + 3 for match, steps in self.steps().items()))

    def await_ready(self, node):
        until(lambda: node.fetch("/readyz")[0] == 200)

    def finish(self):
        """Checks that nothing was lost or doubled, and returns the errors that the bots met."""
        self.await_play()
        report = self.load.finish()
        self.assertLessEqual(set(report["errors"]), PASSING_ERRORS, report)
        self.assertEqual(report["finished"], 0)
        inputs = {match: self.export(match)[1] for match in self.steps()}
        receipts = [json.loads(line) for line in self.load.acks.read_text().splitlines()]
        self.assertEqual(sum(len(receipt["actions"]) for receipt in receipts), report["acknowledged"])
        for receipt in receipts:
            stored = [given["action"] for given in inputs[receipt["match"]] if given.get("seat") == receipt["seat"]]
            self.assertEqual(stored, receipt["actions"])
        verified = run(FRAY, "replay", "verify", self.folder)
        self.assertEqual(verified.returncode, 0, verified.stdout + verified.stderr)
        for node in self.nodes:
            self.assertNotRegex(node.log(), f"{PASSWORD}|a task failed|cannot be restored")
        return report["errors"]
