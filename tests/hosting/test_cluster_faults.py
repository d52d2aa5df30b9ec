"""A cluster under load, while things break."""

import signal

from cluster_rig import Gate, Postgres, url_at
from loaded_cluster import LoadedCluster
from rig import PATIENCE, WAIT, until


class Faults(LoadedCluster):
    def test_a_node_is_killed(self):
        self.start()
        self.victim.process.kill()
        self.await_play()
        self.assertEqual(self.owned_by(self.victim), 0)
        self.nodes.append(self.node(replacing=self.victim))
        self.assertIn("link_lost", self.finish())

    def test_a_node_is_paused_and_wakes(self):
        self.start()
        self.victim.process.send_signal(signal.SIGSTOP)
        self.await_play()
        self.assertEqual(self.owned_by(self.victim), 0)
        self.victim.process.send_signal(signal.SIGCONT)
        self.await_ready(self.victim)
        self.assertIn("stalled", self.finish())

    def test_a_node_is_cut_off_from_the_database(self):
        self.start()
        node = self.victim
        self.gates[node.address].is_open.clear()
        until(lambda: node.fetch("/readyz")[0] == 503)
        self.await_play()
        self.assertEqual(self.owned_by(node), 0)
        self.gates[node.address].is_open.set()
        self.await_ready(node)
        self.finish()

    def test_the_database_restarts(self):
        self.start()
        for outlasts_leases in False, True:
            self.database.crash()
            self.assertEqual(self.victim.player().outcome("create", scenario="duel"), "unavailable")
            if outlasts_leases:
                until(lambda: all(node.fetch("/readyz")[0] == 503 for node in self.nodes))
            self.database.start()
            self.await_play()
        self.assertIn("unavailable", self.finish())

    def test_a_synchronous_standby_is_promoted(self):
        primary = self.database = Postgres(self.addCleanup, "-c", "fsync=off")
        standby = Postgres(self.addCleanup, "-c", "fsync=off", standby_of=primary)
        primary.set("synchronous_standby_names", "*")
        until(lambda: primary.rows("SELECT sync_state FROM pg_stat_replication") == [["sync"]])
        self.start(store=url_at(primary.port, standby.port))
        primary.crash()
        standby.rows("SELECT pg_promote()")
        self.database = standby
        self.finish()

    def test_every_node_is_restarted_in_turn(self):
        # So long that only a hand-over can move a match.
        flags = "--lease", 600
        self.start(*flags)
        for node in list(self.nodes):
            node.process.terminate()
            self.assertEqual(node.process.wait(PATIENCE), 0)
            self.assertNotIn("stopped waiting", node.log())
            self.await_play()
            self.nodes.append(self.node(*flags, replacing=node))
        self.assertIn("shutdown", self.finish())

    def test_a_write_that_arrives_after_a_takeover_is_refused(self):
        gate = Gate(self, self.database)
        former, successor = self.node(store=gate.url), self.node()
        aki = former.player()
        match = aki.start()
        aki.must("command", seq=1, action=WAIT)
        gate.is_open.clear()
        aki.send("command", seq=2, action=WAIT)
        until(lambda: match.encode() in gate.held)
        until(lambda: self.owners()[match] == successor.address)
        self.assertEqual(aki.answer()["code"], "unavailable")
        former.process.kill()
        before = self.steps()
        gate.is_open.set()
        until(lambda: not any(carrier.is_alive() for carrier in gate.carriers))
        self.assertEqual(self.steps(), before)
