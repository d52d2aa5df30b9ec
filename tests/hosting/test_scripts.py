"""Scripts in the real server."""

import runaways
from rig import FRAY, PRIMER, WAIT, Case, run, until


class Scripts(Case):
    def test_a_failing_script_is_refused_and_logged_with_its_file_and_line(self):
        server = self.serve("--pack", runaways.write_pack(self), "--pack", PRIMER, "--threads", 1)
        attacker, neighbour = server.player(), server.player()
        match = attacker.start("casts")
        neighbour.start()
        for slot in range(1, len(runaways.BODIES)):
            cast = {"kind": "cast", "slot": slot}
            self.assertEqual(attacker.outcome("command", seq=1, action=cast), "illegal_action")
            neighbour.must("command", seq=slot, action=WAIT)
            until(lambda: f"match {match}: bad.lua:{slot + 2}: " in server.log())

    def test_a_match_of_failing_monsters_survives_a_crash_and_verifies(self):
        flags = ("--pack", runaways.write_pack(self), "--store", self.folder / "fray.db")
        server = self.serve(*flags)
        player = server.player()
        match = player.start("string_bomb")
        player.must("command", seq=1, action=WAIT)
        before = player.snapshot()["state"]
        server.process.kill()
        server.process.wait()

        again = self.serve(*flags).connect()
        again.must("hello", protocol=1, token=player.welcome["token"])
        again.must("join", match=match)
        self.assertEqual(again.snapshot()["state"], before)
        recording = self.folder / "match.fray"
        run(FRAY, "export", match, "--store", self.folder / "fray.db", "-o", recording, check=True)
        self.assertEqual(recording.read_text().count('"event":"script_failed"'), 40)
        self.assertEqual(run(FRAY, "replay", "verify", recording).returncode, 0)
